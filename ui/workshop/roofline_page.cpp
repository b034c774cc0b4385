#include "ui/workshop/roofline_page.h"

#include "ui/plot_view.h"
#include "ui/widgets.h"
#include "ui/workshop/card_chooser.h"

#include <QBoxLayout>

namespace warpfield {

RooflinePage::RooflinePage(SettingsModel& model)
    : caption_(makeParagraph({}, "")), plot_(new PlotView("Roofline")) {
    caption_->setObjectName("roofline");
    auto* heading = new QHBoxLayout;
    heading->addWidget(caption_, 1);
    heading->addWidget(makeCardChooser(model), 0, Qt::AlignTop);
    auto* rows = new QVBoxLayout(this);
    rows->addLayout(heading);
    rows->addWidget(plot_, 1);
}

void RooflinePage::showVerdict(const SharedVerdict& verdict) {
    caption_->setText(verdict->roofline.caption);
    plot_->showPlot(verdict->roofline);
}

} // namespace warpfield
