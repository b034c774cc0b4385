// How many of the kernel's warps fit on one multiprocessor of a card, and what keeps the next block out.
#pragma once

#include "ui/workshop/inspector_page.h"

class QLabel;

namespace warpfield {

class PlotView;
class SettingsModel;
class WarpSlots;

class OccupancyPage final : public InspectorPage {
public:
    explicit OccupancyPage(SettingsModel& model);

    void showVerdict(const SharedVerdict& verdict) override;

private:
    QLabel* summary_;
    WarpSlots* slots_;
    PlotView* plot_;
};

} // namespace warpfield
