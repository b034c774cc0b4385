// The main plot of a run, which is usually its convergence, with a tab beside it for each of a frame's other
// plots.
#pragma once

#include "engine/run/earlier_runs.h"

#include <QWidget>

class QTabBar;
class QToolButton;

namespace warpfield {

class SettingsModel;
class PlotView;

class PlotsPanel final : public QWidget {
public:
    explicit PlotsPanel(SettingsModel& model);

    /// Wants every frame, also those that are not shown.
    void remember(const Frame& frame) { earlier_.see(frame); }
    void showFrame(const Frame& frame);
    void forgetEarlierRuns();
    /// Also those behind another tab.
    [[nodiscard]] QList<PlotView*> plots() const;

private:
    void arrangeTabs(const Frame& frame);
    void redraw();

    QTabBar* tabs_;
    QToolButton* clear_;
    QToolButton* against_;
    PlotView* convergence_;
    PlotView* other_;

    EarlierRuns earlier_;
    std::vector<Plot> plots_;
    bool offersAgainst_ = false;
};

} // namespace warpfield
