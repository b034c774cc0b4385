// The window's colours, type and icons.
#pragma once

#include "engine/settings.h"

#include <QIcon>
#include <QLabel>

namespace warpfield {

QPalette paletteOf(Theme theme);
/// Restyles the whole application.
void applyTheme(Theme theme);

/// Colours that people with a colour-vision deficiency can tell apart, on dark and on light.
QColor curveColour(int index);

/// `role` picks a look from resources/style.qss. The text is never taken for markup.
QLabel* makeLabel(const QString& text, const char* role = "");
void setRole(QWidget* widget, const char* role);

enum class Glyph { Run, Pause, Step, Reset, Open, Export };
QIcon makeIcon(Glyph glyph, const QColor& ink);

} // namespace warpfield
