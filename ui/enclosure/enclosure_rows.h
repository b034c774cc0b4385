#pragma once

#include "ui/row_control.h"

namespace warpfield {

class SettingsModel;

/// The controls of a ray scene's rows, in the control panel and above the picture.
RowPresentation enclosureRowPresentation(SettingsModel& model);

} // namespace warpfield
