#include "ui/workshop/occupancy_page.h"

#include "engine/core/text.h"
#include "ui/plot_view.h"
#include "ui/widgets.h"
#include "ui/workshop/card_chooser.h"
#include "ui/workshop/warp_slots.h"

#include <QBoxLayout>

namespace warpfield {
namespace {

QString occupancySummary(const lab::Occupancy& occupancy) {
    const QString limit = QString::fromStdString(occupancy.limit);
    QString text =
        occupancy.residentBlocks == 0
            ? QString("Not even one block fits, for want of %1.").arg(limit)
            : QString("Occupancy is %1%: a multiprocessor holds %2, which fill %3 of its %4 warp slots. "
                      "The limit is its %5.")
                  .arg(qRound(100 * occupancy.fraction()))
                  .arg(counted(occupancy.residentBlocks, "block"))
                  .arg(occupancy.residentWarps)
                  .arg(occupancy.mostWarps)
                  .arg(limit);
    text += QString(" A thread takes %1, and a block %2 of shared memory.")
                .arg(counted(occupancy.registers, "register"), counted(occupancy.sharedBytes, "byte"));
    if (occupancy.localBytes > 0)
        text +=
            QString(" A thread also has %1 of slow local memory.").arg(counted(occupancy.localBytes, "byte"));
    return text;
}

Plot occupancyAgainstBlock(const KernelVerdict& verdict) {
    constexpr int mostThreads = 1024;
    const SizeCheck& check = verdict.sizes.front();
    Series others{"With other blocks"};
    for (int threads = warpLanes; threads <= mostThreads; threads += warpLanes)
        others.points.emplace_back(
            threads,
            100 * lab::occupancyOn(*verdict.card, verdict.resources, threads, check.sharedBytes).fraction());
    const Series own{"With yours",
                     {{static_cast<double>(check.block.count()), 100 * verdict.occupancy.fraction()}}};
    return {.title = "Occupancy", .x = {"Threads per block"}, .y = {"Occupancy, %"}, .series = {others, own}};
}

} // namespace

OccupancyPage::OccupancyPage(SettingsModel& model)
    : summary_(makeParagraph({}, "")), slots_(new WarpSlots), plot_(new PlotView("Occupancy")) {
    summary_->setObjectName("occupancy summary");
    auto* heading = new QHBoxLayout;
    heading->addWidget(summary_, 1);
    heading->addWidget(makeCardChooser(model), 0, Qt::AlignTop);
    auto* rows = new QVBoxLayout(this);
    rows->addLayout(heading);
    rows->addWidget(slots_);
    rows->addWidget(plot_, 1);
}

void OccupancyPage::showVerdict(const SharedVerdict& verdict) {
    const bool known = verdict->card != nullptr && verdict->occupancy.mostWarps > 0;
    summary_->setText(known ? occupancySummary(verdict->occupancy)
                            : "The compiler gave no figures for this card.");
    slots_->showOccupancy(verdict->occupancy);
    plot_->showPlot(known ? occupancyAgainstBlock(*verdict) : Plot());
}

} // namespace warpfield
