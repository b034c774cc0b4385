#pragma once

class QWidget;

namespace warpfield {

/// Opens the list of the window's keys.
void showKeyList(QWidget& window);

} // namespace warpfield
