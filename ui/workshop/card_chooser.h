// Chooses the card for which occupancy and the roofline are given.
#pragma once

#include <QComboBox>

namespace warpfield {

class SettingsModel;

QComboBox* makeCardChooser(SettingsModel& model);

} // namespace warpfield
