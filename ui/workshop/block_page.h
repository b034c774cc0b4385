// One block from barrier to barrier, with its shared memory as it stands at each.
#pragma once

#include "ui/workshop/inspector_page.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace warpfield {

class BlockBox;
class SettingsModel;
class StepButtons;
class TileView;

class BlockPage final : public InspectorPage {
public:
    explicit BlockPage(SettingsModel& model);

    void showVerdict(const SharedVerdict& verdict) override;

private:
    void showPhase();

    SettingsModel& model_;
    StepButtons* steps_;
    BlockBox* block_;
    QLabel* summary_;
    QComboBox* arrays_;
    QCheckBox* writers_;
    TileView* tile_;
    SharedVerdict verdict_;
};

} // namespace warpfield
