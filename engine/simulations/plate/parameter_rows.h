// The settings of a plate, in the order in which they are read.
#pragma once

#include "engine/core/parameters.h"

namespace warpfield {

std::vector<Parameter> conditionRows();
std::vector<Parameter> drawingRows();
std::vector<Parameter> timeStepRows();
std::vector<Parameter> solverRows();

} // namespace warpfield
