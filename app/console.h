// What a command gives back: standard output, standard error and the exit status.
#pragma once

#include "engine/core/warning.h"

#include <QJsonObject>

#include <functional>
#include <span>

namespace warpfield {

/// To standard output. A failure shows only in the end, so that the command still writes its files.
void print(const QString& text);
void print(const QJsonObject& object);
/// One line to standard error, if it is not empty.
void note(const QString& line);
/// A line each.
void note(std::span<const Warning> warnings);

/// Runs `command`. If that throws, says why on standard error. Returns the exit status.
int exitStatusOf(const std::function<void()>& command);

} // namespace warpfield
