// The Lab: one dock, closed at first, with one tab at a time.
#pragma once

#include <QString>

namespace warpfield {

class MainWindow;

/// Gives the window its Lab dock, closed, and the button that opens it.
void addLab(MainWindow& window);

/// Opens the dock at "race", "blocks", "sweeps", "timeline", "break-it" or "code". An empty name closes it.
void showLabTab(MainWindow& window, const QString& name);

} // namespace warpfield
