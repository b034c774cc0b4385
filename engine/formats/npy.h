#pragma once

#include "engine/core/dataset.h"

#include <QIODevice>

namespace warpfield {

/// The first array of a grid, for NumPy. It is indexed [j, i], with j = 0 at the bottom. If the cells
/// are preferred, it is a structured array of them, with a field of doubles for each of their arrays.
void writeNpy(const Dataset& dataset, QIODevice& file);

} // namespace warpfield
