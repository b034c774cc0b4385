// What a student has done in the built-in exercises. It is kept in the user's data folder.
#pragma once

#include "engine/core/settings.h"

namespace warpfield {

struct ExerciseProgress {
    QString code{}; ///< Empty until the starter has been changed.
    int hintsShown = 0;
    bool solutionShown = false;
    bool passed = false;

    static ExerciseProgress of(const QString& exercise);
    /// Returns whether it could be written.
    bool keep(const QString& exercise) const;
};

/// The place of this scene among the built-in exercises, from 0. None if it is not one of them.
std::optional<int> exerciseIndex(const Settings& scene);

/// An exercise as it was left. Any other scene is returned as it is.
Settings resumed(Settings scene);

/// Whether these settings ask as much of the code as the exercise does. A smaller size may not.
bool setsTheSameTest(const Settings& settings, const Settings& exercise);

} // namespace warpfield
