#include "ui/row_control.h"

namespace warpfield {

RowControl::RowControl() = default;

} // namespace warpfield
