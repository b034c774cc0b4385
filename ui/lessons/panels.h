// Finds the parts of the window that a lesson points at, or puts away.
#pragma once

#include "engine/settings.h"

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

/// Takes a widget's room away, or gives it back. Its owner may go on showing and hiding it.
void fold(QWidget* widget, bool folded);

/// What the column of results is to give its room to.
enum class Emphasis { Everything, Convergence, Speed, Nothing };
void emphasise(const QWidget& results, Emphasis emphasis, Kind kind, bool largeType);
void forgetEarlierCurves(const QWidget& results);

} // namespace warpfield
