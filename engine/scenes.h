// The built-in scenes: TOML files under resources/scenes, compiled in.
#pragma once

#include "engine/settings.h"

#include <QStringList>

namespace warpfield {

inline constexpr auto openingScene = "plate";

/// In the order in which to offer them.
QStringList sceneNames();
Settings loadScene(const QString& name);

} // namespace warpfield
