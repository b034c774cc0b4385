// Whether memory or arithmetic sets the kernel's best speed on a card.
#pragma once

#include "ui/workshop/inspector_page.h"

class QLabel;

namespace warpfield {

class PlotView;
class SettingsModel;

class RooflinePage final : public InspectorPage {
public:
    explicit RooflinePage(SettingsModel& model);

    void showVerdict(const SharedVerdict& verdict) override;

private:
    QLabel* caption_;
    PlotView* plot_;
};

} // namespace warpfield
