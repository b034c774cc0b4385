// Scenes: TOML files whose keys are the settings. The built-in ones, under resources/scenes, are compiled in.
#pragma once

#include "engine/core/settings.h"

#include <QIODevice>
#include <QStringList>

#include <vector>

namespace warpfield {

inline constexpr auto openingScene = "plate";

/// The built-in scenes, in the order in which to offer them. A kind that has none stands for itself, with
/// its defaults.
QStringList sceneNames();

/// A built-in scene with a task, from resources/exercises. They are too many to stand among the others.
struct Exercise {
    QString name; ///< For loadScene: "exercise-transpose".
    QString title;
};

/// In the order in which to take them.
std::vector<Exercise> exercises();

/// Whether `nameOrPath` names a file rather than a built-in scene.
bool isSceneFile(const QString& nameOrPath);

/// The `scene` of a file's settings is the file's name, with its extension.
Settings loadScene(const QString& nameOrPath);

/// Writes every setting that belongs to the scene rather than to this machine or this user.
void writeScene(const Settings& settings, QIODevice& file);

/// The file appears whole or not at all.
void saveScene(const Settings& settings, const QString& path);

} // namespace warpfield
