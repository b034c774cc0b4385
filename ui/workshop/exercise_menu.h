// The built-in exercises in their order, with a tick for each that has been passed.
#pragma once

#include <QMenu>

namespace warpfield {

class SettingsModel;

class ExerciseMenu final : public QMenu {
public:
    /// It deletes itself when it has closed.
    ExerciseMenu(SettingsModel& model, QWidget* parent);
};

} // namespace warpfield
