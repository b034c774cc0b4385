#include "ui/plots_panel.h"

#include "ui/plot_view.h"
#include "ui/settings_model.h"
#include "ui/widgets.h"

#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

#include <qcustomplot.h>

namespace warpfield {

PlotsPanel::PlotsPanel(SettingsModel& model)
    : tabs_(makeHeadingTabs("Convergence")), clear_(makeNoteButton("clear", "Forget the earlier runs")),
      against_(makeNoteButton({}, "Plot against iterations or seconds")),
      convergence_(new PlotView("Convergence plot")), other_(new PlotView({})) {
    tabs_->setObjectName("plots");
    tabs_->setElideMode(Qt::ElideNone);
    tabs_->setUsesScrollButtons(true);
    clear_->setObjectName("clear runs");
    against_->setObjectName("against");
    auto* heading = new QHBoxLayout;
    heading->setSpacing(0);
    heading->addWidget(tabs_, 1);
    heading->addWidget(clear_);
    heading->addWidget(against_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(convergence_, 1);
    layout->addWidget(other_, 1);
    other_->hide();

    connect(tabs_, &QTabBar::currentChanged, this, &PlotsPanel::redraw);
    connect(clear_, &QToolButton::clicked, this, &PlotsPanel::forgetEarlierRuns);
    connect(against_, &QToolButton::clicked, this, [&model] {
        if (offers(model.settings(), "against")) // The plot may still be the last scene's.
            model.edit("against",
                       valueText(model.settings(), "against") == "seconds" ? "iterations" : "seconds");
    });
}

/// A probe or a profile that has just been placed brings its plot to the front. No other plot comes unasked.
void PlotsPanel::arrangeTabs(const Frame& frame) {
    const QSignalBlocker quiet(tabs_);
    QString wanted = tabs_->tabText(tabs_->currentIndex());
    QStringList titles{frame.convergence.title};
    for (const Plot& plot : frame.plots) {
        titles << plot.title;
        if (!plot.subject.isEmpty() && std::ranges::none_of(plots_, [&](const Plot& shown) {
                return shown.title == plot.title && shown.subject == plot.subject;
            }))
            wanted = plot.title;
    }
    setTabTitles(*tabs_, titles);
    tabs_->setCurrentIndex(std::max<int>(titles.indexOf(wanted), 0));
}

QList<PlotView*> PlotsPanel::plots() const {
    return {convergence_, other_};
}

void PlotsPanel::forgetEarlierRuns() {
    earlier_.clear();
    redraw();
}

void PlotsPanel::showFrame(const Frame& frame) {
    setVisible(!frame.convergence.series.empty());
    arrangeTabs(frame);
    plots_ = frame.plots;
    offersAgainst_ =
        offers(frame.settings, "against") && parameter(frame.settings, "against").mattersTo(frame.settings);
    if (offersAgainst_)
        against_->setText(valueText(frame.settings, "against"));
    redraw();
}

void PlotsPanel::redraw() {
    const int tab = tabs_->currentIndex();
    Plot plot = tab > 0 ? plots_[tab - 1] : earlier_.plot();
    convergence_->setVisible(tab == 0);
    other_->setVisible(tab > 0);
    clear_->setVisible(std::ranges::count(plot.series, Series::Role::Earlier, &Series::role) > 0);
    against_->setVisible(offersAgainst_ && tabs_->tabText(tab) != "Profile");
    PlotView* view = tab > 0 ? other_ : convergence_;
    view->canvas().setAccessibleName(plot.title + " plot");
    view->showPlot(std::move(plot));
}

} // namespace warpfield
