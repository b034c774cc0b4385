#pragma once

#include "engine/parameters.h"
#include "engine/scenes.h"

namespace warpfield::test {

/// A built-in scene with changes, written as "size=33 launch=sync".
inline Settings scene(const QString& name, const QString& changes = {}) {
    Settings settings = loadScene(name);
    for (const QString& change : changes.split(' ', Qt::SkipEmptyParts))
        setValue(settings, change.section('=', 0, 0), change.section('=', 1));
    return settings;
}

} // namespace warpfield::test
