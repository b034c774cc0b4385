#include "ui/workshop/faults_page.h"

#include "engine/simulations/kernel/formulas.h"
#include "ui/field_view.h"
#include "ui/figure.h"
#include "ui/theme.h"
#include "ui/widgets.h"
#include "ui/workshop/kernel_scene.h"
#include "ui/workshop/text_page.h"
#include "ui/workshop/thread_names.h"
#include "ui/workshop/tile_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHideEvent>

namespace warpfield {
namespace {

bool isSameFault(const simt::Fault& a, const simt::Fault& b) {
    return a.kind == b.kind && a.line == b.line && a.array == b.array;
}

QString faultTitle(const simt::Fault& fault) {
    constexpr std::array kinds{"A race",          "Out of bounds",   "Misaligned",        "Never written",
                               "A split barrier", "It does not end", "A failed assertion"};
    QString title =
        QString("Line %1: %2").arg(fault.line).arg(kinds.at(static_cast<std::size_t>(fault.kind)));
    return fault.array.empty() ? title : title + ", in " + QString::fromStdString(fault.array);
}

QString faultHtml(const simt::Fault& fault, const SizeCheck& check) {
    QString html = "<p>" + QString::fromStdString(fault.text).toHtmlEscaped() + "</p>";
    for (int line = fault.line; const simt::ThreadPlace& place : fault.threads) {
        const qint64 thread = check.block.numberOf(place.thread);
        html +=
            QString("<p><b>Line %1:</b> block %2, thread %3 <nobr class=quiet>(warp %4, lane %5)</nobr></p>")
                .arg(line)
                .arg(placeText(place.block, check.grid), placeText(place.thread, check.block))
                .arg(thread / warpLanes)
                .arg(thread % warpLanes);
        line = fault.otherLine > 0 ? fault.otherLine : line;
    }
    return html + QString("<p class=quiet>It happened %1 at size %2.</p>")
                      .arg(fault.times == 1 ? "once" : countText(fault.times) + " times",
                           workshop::sizeText(check.size));
}

/// An element beyond the picture is ringed at the nearest edge.
Layer ringAround(const ArrayLayout& array, qint64 element) {
    QString name = elementText(array.name.toStdString(), element);
    if (element < 0 || element >= array.elements)
        name += element < 0 ? " is before the start" : " is past the end";
    const QPointF cell =
        array.cellOf(std::clamp<qint64>(element, 0, qint64{array.rows()} * array.columns - 1));
    return [name, cell](QPainter& painter, const QRectF& map, const Region& region) {
        constexpr double smallest = 6;
        QRectF box = pixelTransform(map, region).mapRect(QRectF(cell - QPointF(0.5, 0.5), QSizeF(1, 1)));
        if (!box.intersects(map))
            return;
        const QRectF inside = map.adjusted(4, 4, -4, -4);
        box.setSize(box.size().expandedTo({smallest, smallest}).boundedTo(inside.size()));
        box.moveTo(std::max(std::min(box.left(), inside.right() - box.width()), inside.left()),
                   std::max(std::min(box.top(), inside.bottom() - box.height()), inside.top()));
        painter.save();
        paintRing(painter, box);
        const double line = painter.fontMetrics().height();
        const double half =
            std::min(painter.fontMetrics().horizontalAdvance(name) + 2 * line, map.width()) / 2;
        const double middle = std::clamp(box.center().x(), map.left() + half, map.right() - half);
        const bool roomAbove = box.top() > map.top() + 2 * line;
        paintWarning(painter, {middle, roomAbove ? box.top() - 6 : box.bottom() + 2 * line}, map.width(),
                     name);
        painter.restore();
    };
}

} // namespace

FaultsPage::FaultsPage(SettingsModel& model, FieldView& field)
    : model_(model), field_(field), list_(new QComboBox), text_(new TextPage("fault")), tile_(new TileView) {
    list_->setObjectName("faults");
    tile_->setObjectName("faulty tile");
    list_->setAccessibleName("Fault");
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(16);
    columns->addWidget(text_, 1);
    columns->addWidget(tile_, 1);
    for (QWidget* half : std::initializer_list<QWidget*>{text_, tile_})
        half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    auto* rows = new QVBoxLayout(this);
    rows->addWidget(list_);
    rows->addLayout(columns, 1);
    connect(list_, &QComboBox::activated, this, &FaultsPage::pick);
}

std::vector<FaultsPage::Entry> FaultsPage::entriesOf(const KernelVerdict& verdict) {
    std::vector<Entry> entries;
    for (int size = 0; size < std::ssize(verdict.sizes); ++size)
        for (const simt::Fault& fault : verdict.sizes[size].findings.faults)
            if (std::ranges::none_of(entries,
                                     [&](const Entry& entry) { return isSameFault(*entry.fault, fault); }))
                entries.push_back({size, &fault});
    return entries;
}

void FaultsPage::showVerdict(const SharedVerdict& verdict) {
    verdict_ = verdict;
    entries_ = entriesOf(*verdict);
    QStringList titles;
    for (const Entry& entry : entries_)
        titles << (entries_.size() > 1 ? QString("%1 of %2.  ").arg(titles.size() + 1).arg(entries_.size())
                                       : "") +
                      faultTitle(*entry.fault);
    setChoices(*list_, titles);
    list_->setVisible(!entries_.empty());
    if (entries_.empty())
        return showNone();
    if (entries_[list_->currentIndex()].fault->text.c_str() != pickedText_)
        pick(list_->currentIndex());
    else
        showPicked();
}

void FaultsPage::pickAt(int size) {
    if (entries_.empty() || size >= std::ssize(verdict_->sizes) ||
        verdict_->sizes[size].findings.faults.empty())
        return;
    const simt::Fault& first = verdict_->sizes[size].findings.faults.front();
    pick(
        std::ranges::find_if(entries_, [&](const Entry& entry) { return isSameFault(*entry.fault, first); }) -
        entries_.begin());
}

/// The engine answers with the picture and the trace that the fault lies in.
void FaultsPage::pick(int index) {
    list_->setCurrentIndex(index);
    const Entry& entry = entries_[index];
    const simt::Fault& fault = *entry.fault;
    const SizeCheck& check = verdict_->sizes[entry.size];
    pickedText_ = fault.text.c_str();
    showPicked();
    inspect(model_, [&](KernelSettings& kernel) {
        kernel.inspectedSize = entry.size;
        if (!fault.threads.empty())
            kernel.inspectedBlock = check.grid.numberOf(fault.threads.front().block);
        const QString array = QString::fromStdString(fault.array);
        if (!fault.inSharedMemory && array != verdict_->pictured.name &&
            std::ranges::count(check.arrays, array, &ArrayLayout::name) > 0) {
            kernel.shownArray = array;
            kernel.view = KernelView::Values;
        }
    });
}

void FaultsPage::showNone() {
    text_->showHtml("<p class=good>✓ No fault was found.</p><p class=quiet>The simulator looks for races, "
                    "accesses that are out of bounds or misaligned, reads of what was never written, threads "
                    "that wait at different barriers, and loops that never end.</p>");
    tile_->hide();
    field_.setLayer("fault", {});
    pickedText_.clear();
    emit pointedAt({});
}

void FaultsPage::showPicked() {
    const Entry& entry = entries_[list_->currentIndex()];
    const simt::Fault& fault = *entry.fault;
    text_->showHtml(faultHtml(fault, verdict_->sizes[entry.size]));
    const bool inspected = verdict_->inspected == entry.size;
    tile_->setVisible(inspected && fault.inSharedMemory && showTile(entry));
    const bool pictured = inspected && !fault.inSharedMemory && verdict_->pictured.elements > 0 &&
                          verdict_->pictured.name == fault.array.c_str();
    field_.setLayer("fault", pictured ? ringAround(verdict_->pictured, fault.element) : Layer());
    emit pointedAt({fault.line, fault.otherLine});
}

/// Shows the tile at the end of the phase in which the faulty line first touches the element.
bool FaultsPage::showTile(const Entry& entry) {
    const simt::Fault& fault = *entry.fault;
    const simt::BlockTrace& trace = verdict_->trace;
    const auto touches = [&](const simt::Request& request) {
        return request.line == fault.line && request.array == fault.array &&
               std::ranges::count(request.offsets, fault.element * request.elementBytes) > 0;
    };
    const auto request = std::ranges::find_if(trace.requests, touches);
    const int phase = request != trace.requests.end() ? request->phase : 0;
    if (phase >= std::ssize(trace.phases))
        return false;
    const std::vector<simt::SharedArray>& arrays = trace.phases[phase].shared;
    const auto array = std::ranges::find(arrays, fault.array, &simt::SharedArray::name);
    if (array == arrays.end())
        return false;
    tile_->showArray(*array, verdict_->sizes[entry.size].block, model_.settings().colours);
    tile_->mark(fault.element);
    return true;
}

void FaultsPage::hideEvent(QHideEvent* event) {
    if (event->spontaneous())
        return;
    field_.setLayer("fault", {});
    pickedText_.clear();
}

} // namespace warpfield
