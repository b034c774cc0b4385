#include "ui/workshop/inspector_page.h"

namespace warpfield {

void InspectorPage::followLine(int /*line*/) {}

} // namespace warpfield
