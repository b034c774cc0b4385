// The combo boxes of the lab's tabs.
#pragma once

#include "engine/core/settings.h"

#include <QComboBox>

namespace warpfield {

/// A combo box that does not grow with its entries.
QComboBox* makeComboBox(const QString& name);
/// Fills a combo box with the settings of this scene that bear on a run. Each entry's data is its key.
void listSettings(QComboBox& box, const Settings& settings);

} // namespace warpfield
