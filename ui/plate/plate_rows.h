// How the settings of a plate are shown: edges as forms, quantities with their units, and a plate that has
// units with all of its problem in plain sight.
#pragma once

#include "ui/row_control.h"

namespace warpfield {

RowPresentation plateRowPresentation();

} // namespace warpfield
