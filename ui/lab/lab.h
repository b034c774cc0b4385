#pragma once

namespace warpfield {

class MainWindow;

/// Gives the window its Lab dock, closed, and the button that opens it.
void addLab(MainWindow& window);

} // namespace warpfield
