// Teaching from the window: lessons, and presenting.
#pragma once

namespace warpfield {

class MainWindow;

/// Adds the lesson strip and the buttons for lessons and for presenting.
void addLessons(MainWindow& window);

} // namespace warpfield
