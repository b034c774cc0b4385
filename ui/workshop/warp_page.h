// What one warp asks of memory on one line, request by request.
#pragma once

#include "ui/workshop/inspector_page.h"

class QComboBox;
class QLabel;
class QSpinBox;

namespace warpfield {

class BlockBox;
class LaneDiagram;
class SettingsModel;
class StepButtons;

class WarpPage final : public InspectorPage {
public:
    explicit WarpPage(SettingsModel& model);

    void showVerdict(const SharedVerdict& verdict) override;
    void followLine(int line) override;

private:
    void chooseLine(int index);
    void showRequest();

    QComboBox* lines_;
    QSpinBox* warp_;
    BlockBox* block_;
    StepButtons* steps_;
    QLabel* summary_;
    LaneDiagram* diagram_;
    SharedVerdict verdict_;
    QList<int> lineNumbers_; ///< Of the entries of `lines_`.
    int line_ = 0;
    int steppedLine_ = 0; ///< Another line begins at its costliest request.
};

} // namespace warpfield
