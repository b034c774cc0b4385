// The row above the heatmap: what to show, and in which colours.
#pragma once

#include "ui/settings_model.h"

namespace warpfield {

class ViewBar final : public QWidget {
public:
    explicit ViewBar(SettingsModel& model);

private:
    void rebuild();

    SettingsModel& model_;
};

} // namespace warpfield
