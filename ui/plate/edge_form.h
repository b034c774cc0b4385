// The control for one edge of a plate: a menu of what the edge meets, and the boxes that go with the choice.
#pragma once

#include "engine/simulations/plate/settings.h"
#include "ui/row_control.h"

class QComboBox;
class QLabel;

namespace warpfield {

class FormulaBox;
class SurroundingsForm;

class EdgeForm final : public RowControl {
public:
    explicit EdgeForm(const Parameter& row);

    void showSettings(const Settings& settings) override;

private:
    /// In the order of the menu. The last four are in the order of Exchange.
    enum Mode { Held, Insulated, Convection, Flux, Radiation, Combined };

    static Mode modeOf(const EdgeCondition& edge);
    [[nodiscard]] EdgeCondition edgeIn(Mode mode) const;
    void choose(Mode mode);
    void remember(const EdgeCondition& edge);
    void showObstacles(const PlateSettings& plate);

    const Parameter& row_;
    QComboBox* menu_;
    QLabel* fault_;
    QWidget* heldRow_;
    FormulaBox* temperature_;
    QLabel* unit_;
    SurroundingsForm* surroundings_;

    QString scene_;
    TemperatureUnit temperatureUnit_ = TemperatureUnit::None;
    EdgeCondition edge_;
    /// The last value that each box had in this scene, so that a look at another mode loses nothing.
    EdgeCondition remembered_;
    bool keepsAllBoxes_ = false; ///< The form is the combined one, however few of its boxes are filled in.
};

} // namespace warpfield
