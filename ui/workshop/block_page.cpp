#include "ui/workshop/block_page.h"

#include "ui/widgets.h"
#include "ui/workshop/block_box.h"
#include "ui/workshop/step_buttons.h"
#include "ui/workshop/tile_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace warpfield {

BlockPage::BlockPage(SettingsModel& model)
    : model_(model), steps_(new StepButtons("Stop")), block_(new BlockBox(model)),
      summary_(makeParagraph({}, "")), arrays_(new QComboBox), writers_(new QCheckBox("Who wrote what")),
      tile_(new TileView) {
    summary_->setObjectName("phase");
    arrays_->setAccessibleName("Shared array");
    arrays_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    writers_->setObjectName("writers");
    writers_->setToolTip(
        "Show the thread that wrote each cell since the last barrier, with a colour for each warp");
    auto* choices = new QHBoxLayout;
    choices->addWidget(steps_);
    choices->addStretch();
    choices->addWidget(arrays_);
    choices->addWidget(block_);
    auto* phase = new QHBoxLayout;
    phase->addWidget(summary_, 1);
    phase->addWidget(writers_);
    auto* rows = new QVBoxLayout(this);
    rows->addLayout(choices);
    rows->addLayout(phase);
    rows->addWidget(tile_, 1);

    connect(steps_, &StepButtons::stepped, this, &BlockPage::showPhase);
    connect(arrays_, &QComboBox::activated, this, &BlockPage::showPhase);
    connect(writers_, &QCheckBox::toggled, this, [this](bool on) {
        tile_->setContent(on ? TileView::Content::Writers : TileView::Content::Values);
    });
}

void BlockPage::showVerdict(const SharedVerdict& verdict) {
    verdict_ = verdict;
    block_->showVerdict(*verdict);
    const std::vector<simt::Phase>& phases = verdict->trace.phases;
    steps_->setCount(static_cast<int>(phases.size()));
    QStringList names;
    if (!phases.empty())
        for (const simt::SharedArray& array : phases.front().shared)
            names << QString::fromStdString(array.name);
    setChoices(*arrays_, names);
    arrays_->setVisible(names.size() > 1);
    writers_->setVisible(!names.empty());
    showPhase();
}

void BlockPage::showPhase() {
    const simt::BlockTrace& trace = verdict_->trace;
    const simt::Phase none;
    const simt::Phase& phase = trace.phases.empty() ? none : trace.phases[steps_->index()];
    QString summary = phase.line > 0 ? QString("The block waits at the barrier on line %1.").arg(phase.line)
                                     : "The block has ended.";
    if (trace.cutShort && steps_->index() + 1 >= std::ssize(trace.phases))
        summary = "The block goes on for longer than can be kept.";
    const bool shown = arrays_->currentIndex() >= 0 && arrays_->currentIndex() < std::ssize(phase.shared);
    if (!shown)
        summary += " It uses no shared memory. Declare a __shared__ array, and you can watch it fill here.";
    summary_->setText(summary);
    tile_->showArray(shown ? phase.shared[arrays_->currentIndex()] : simt::SharedArray(),
                     verdict_->inspectedCheck().block, model_.settings().colours);
    emit pointedAt({phase.line});
}

} // namespace warpfield
