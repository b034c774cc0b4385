// Finds the parts of the window that a lesson points at, or puts away.
#pragma once

#include <QWidget>

namespace warpfield {

/// The window must have one.
template <typename Panel>
QWidget* panelIn(const QWidget& window) {
    const QList<QWidget*> widgets = window.findChildren<QWidget*>();
    return *std::ranges::find_if(widgets,
                                 [](QWidget* widget) { return dynamic_cast<Panel*>(widget) != nullptr; });
}

/// One of the lessonPanels, or null.
QWidget* panelNamed(const QWidget& window, const QString& name);

} // namespace warpfield
