#pragma once

#include "ui/row_control.h"

namespace warpfield {

class FrameSource;
class SettingsModel;

/// The controls of a ray scene's rows, in the control panel and above the picture. The rows of the walls give
/// way to one button, which calls `openWalls`.
RowPresentation enclosureRowPresentation(SettingsModel& model, const FrameSource& frames,
                                         const std::function<void()>& openWalls);

} // namespace warpfield
