// How far to indent a new line of C++. QScintilla's own rule loses its way after a `for` and an `if` that
// have no braces, which is how most kernels are written.
#pragma once

#include <QStringList>

namespace warpfield {

inline constexpr int indentColumns = 4;

/// For the line that follows `above`. `first` is the character that it begins with, if it has one yet.
int indentationAfter(const QStringList& above, QChar first);

} // namespace warpfield
