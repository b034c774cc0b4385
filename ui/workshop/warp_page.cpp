#include "ui/workshop/warp_page.h"

#include "engine/core/text.h"
#include "ui/widgets.h"
#include "ui/workshop/block_box.h"
#include "ui/workshop/lane_diagram.h"
#include "ui/workshop/step_buttons.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSpinBox>

#include <bit>

namespace warpfield {
namespace {

QString requestSummary(const simt::Request& request) {
    constexpr std::array verbs{"A load from", "A store to", "An atomic on"};
    const QString what =
        QString("%1 %2 by %3")
            .arg(verbs.at(static_cast<std::size_t>(request.access)), QString::fromStdString(request.array),
                 counted(std::popcount(request.lanes), "lane"));
    if (request.access == simt::Access::Atomic)
        return what + ". Lanes on one element take turns.";
    if (!request.inSharedMemory)
        return QString("%1 touches %2.").arg(what, counted(request.sectors, "sector"));
    return QString("%1 has %2.")
        .arg(what, request.conflicts == 0 ? "no bank conflict" : counted(request.conflicts, "bank conflict"));
}

/// For choosing what to show first. A conflict weighs as much as a whole request that is coalesced.
int costOf(const simt::Request& request) {
    return request.sectors + 4 * request.conflicts;
}

std::vector<int> sidesOf(const simt::Request& request, const simt::BlockTrace& trace) {
    if (request.inSharedMemory && !trace.phases.empty())
        for (const simt::SharedArray& array : trace.phases.front().shared)
            if (array.name == request.array)
                return array.shape.sides;
    return {};
}

} // namespace

WarpPage::WarpPage(SettingsModel& model)
    : lines_(new QComboBox), warp_(new CountBox("Warp")), block_(new BlockBox(model)),
      steps_(new StepButtons("Request")), summary_(makeParagraph({}, "")), diagram_(new LaneDiagram) {
    lines_->setObjectName("request line");
    lines_->setAccessibleName("Line");
    lines_->setToolTip("The lines that use memory. A click on a line of the code chooses it too");
    lines_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    summary_->setObjectName("request");
    auto* choices = new QHBoxLayout;
    choices->addWidget(lines_, 1);
    choices->addWidget(warp_);
    choices->addWidget(block_);
    auto* request = new QHBoxLayout;
    request->setSpacing(14);
    request->addWidget(steps_);
    request->addWidget(summary_, 1);
    auto* rows = new QVBoxLayout(this);
    rows->addLayout(choices);
    rows->addLayout(request);
    rows->addWidget(diagram_, 1);

    connect(lines_, &QComboBox::activated, this, &WarpPage::chooseLine);
    connect(warp_, &QSpinBox::valueChanged, this, &WarpPage::showRequest);
    connect(steps_, &StepButtons::stepped, this, &WarpPage::showRequest);
}

void WarpPage::showVerdict(const SharedVerdict& verdict) {
    verdict_ = verdict;
    block_->showVerdict(*verdict);
    std::map<int, int> worst;
    for (const simt::Request& request : verdict->trace.requests)
        worst[request.line] = std::max(worst[request.line], costOf(request));

    const QStringList source = verdict->source.split('\n');
    QStringList titles;
    lineNumbers_.clear();
    for (const auto& [line, cost] : worst) {
        lineNumbers_ << line;
        titles << QString("Line %1:  %2").arg(line).arg(source.value(line - 1).simplified().left(80));
    }
    setChoices(*lines_, titles);
    if (!worst.empty() && !worst.contains(line_))
        line_ = std::ranges::max_element(worst, {}, &std::pair<const int, int>::second)->first;
    lines_->setCurrentIndex(lineNumbers_.indexOf(line_));
    lines_->setEnabled(!worst.empty());

    const QSignalBlocker quiet(warp_);
    warp_->setMaximum(static_cast<int>((verdict->inspectedCheck().block.count() - 1) / warpLanes));
    showRequest();
}

void WarpPage::followLine(int line) {
    if (lineNumbers_.contains(line) && line != line_)
        chooseLine(lineNumbers_.indexOf(line));
}

void WarpPage::chooseLine(int index) {
    line_ = lineNumbers_[index];
    lines_->setCurrentIndex(index);
    showRequest();
}

void WarpPage::showRequest() {
    const simt::BlockTrace& trace = verdict_->trace;
    std::vector<const simt::Request*> requests;
    for (const simt::Request& request : trace.requests)
        if (request.line == line_ && request.warp == warp_->value())
            requests.push_back(&request);
    steps_->setCount(static_cast<int>(requests.size()));
    if (!requests.empty() && std::exchange(steppedLine_, line_) != line_)
        steps_->goTo(static_cast<int>(
            std::ranges::max_element(requests, {},
                                     [](const simt::Request* request) { return costOf(*request); }) -
            requests.begin()));
    emit pointedAt(trace.requests.empty() ? QList<int>() : QList{line_});
    if (requests.empty()) {
        summary_->setText(trace.requests.empty() ? "This block reads and writes no memory."
                          : trace.cutShort
                              ? "The trace is too long to keep, and ends before this warp gets here."
                              : "No lane of this warp uses memory on this line. Try another warp.");
        return diagram_->showRequest({}, {}, {});
    }
    const simt::Request& request = *requests[steps_->index()];
    summary_->setText(requestSummary(request));
    diagram_->showRequest(request, verdict_->inspectedCheck().block, sidesOf(request, trace));
}

} // namespace warpfield
