// The window's colours, type and icons.
#pragma once

#include "engine/settings.h"

#include <QIcon>
#include <QLabel>

class QLineEdit;
class QTabBar;
class QToolButton;

namespace warpfield {

QPalette paletteOf(Theme theme);
/// Restyles the whole application.
void applyTheme(Theme theme);

/// Colours that people with a colour-vision deficiency can tell apart, on dark and on light.
QColor curveColour(int index);

/// `role` picks a look from resources/style.qss. The text is never taken for markup.
QLabel* makeLabel(const QString& text, const char* role = "");
void setRole(QWidget* widget, const char* role);

/// A box for a number, as wide as `sample` in whatever font it is given.
QLineEdit* makeNarrowBox(const QString& sample);
/// A quiet button beside a heading.
QToolButton* makeNoteButton(const QString& text, const QString& help);
/// A heading that can have others beside it.
QTabBar* makeHeadingTabs(const QString& first);
void setTabTitles(QTabBar& tabs, const QStringList& titles);

/// 1 under the usual font, and more under a larger one: the factor for lines and fixed sizes.
double strokeScale(const QWidget& widget);

enum class Glyph {
    Run,
    Pause,
    Step,
    Reset,
    Open,
    Export,
    Theme,
    Move,
    Draw,
    Line,
    Rectangle,
    Circle,
    Probe,
    Profile,
    Undo,
    Redo
};
QIcon makeIcon(Glyph glyph, const QColor& ink);

} // namespace warpfield
