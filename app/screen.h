// Starts Qt, with a screen or without one.
#pragma once

#include <QCoreApplication>

#include <memory>

namespace warpfield {

bool hasDisplay();

enum class Screen { Needed, None };
/// Without a screen Qt still draws text into pictures. Null if Qt has been started already.
std::unique_ptr<QCoreApplication> startQt(Screen screen);

} // namespace warpfield
