// Chooses between the flat slice and the 3D view, and what the slice shows in either.
#pragma once

#include "engine/simulations/enclosure/settings.h"
#include "ui/row_control.h"

class QComboBox;
class QPushButton;

namespace warpfield {

class SettingsModel;

/// It stands for the two settings `view` and `cut`, and so edits the model itself.
class ViewChooser final : public RowControl {
public:
    explicit ViewChooser(SettingsModel& model);

    void showSettings(const Settings& settings) override;

private:
    /// The slice keeps its quantity from one view to the other.
    void choose(bool inSpace, int entry);

    SettingsModel& model_;
    QPushButton* flat_;
    QPushButton* space_;
    QComboBox* quantity_;
};

} // namespace warpfield
