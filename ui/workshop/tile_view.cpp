#include "ui/workshop/tile_view.h"

#include "engine/core/text.h"
#include "ui/shading.h"
#include "ui/theme.h"
#include "ui/workshop/thread_names.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace warpfield {
namespace {

QString cellText(double value) {
    return value == std::round(value) && std::abs(value) < 1e10 ? QString::number(value, 'f', 0)
                                                                : roundedText(value);
}

} // namespace

TileView::TileView() {
    setObjectName("tile");
    setMouseTracking(true);
    setMinimumHeight(100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TileView::showArray(simt::SharedArray array, simt::Dim3 block, ColourMap colours) {
    array_ = std::move(array);
    block_ = block;
    colours_ = colours;
    hovered_.reset();
    low_ = std::numeric_limits<double>::infinity();
    high_ = -low_;
    for (const double value : array_.values)
        if (std::isfinite(value)) {
            low_ = std::min(low_, value);
            high_ = std::max(high_, value);
        }
    update();
}

void TileView::setContent(Content content) {
    content_ = content;
    update();
}

void TileView::mark(std::optional<std::int64_t> element) {
    marked_ = element;
    update();
}

QString TileView::describe(std::int64_t element) const {
    const QString name = elementText(array_.name, element, array_.shape.sides);
    if (element < 0 || element >= elements())
        return name + " lies outside the array";
    const int writer = array_.writers[element];
    if (std::isnan(array_.values[element]) && writer < 0)
        return name + " has never been written";
    return QString("%1 = %2, written %3")
        .arg(name, cellText(array_.values[element]),
             writer < 0 ? "before the last barrier"
                        : "by thread " + placeText(block_.placeOf(writer), block_));
}

/// A long flat array has a column for each bank. A short one has fewer, which leaves room for its numbers.
std::int64_t TileView::columns() const {
    constexpr int shortArray = 256;
    if (array_.shape.sides.size() > 1)
        return std::max(array_.shape.sides.back(), 1);
    return std::clamp<std::int64_t>(elements(), 1,
                                    elements() > shortArray ? simt::bankCount : simt::bankCount / 2);
}

QRectF TileView::cell(std::int64_t element) const {
    const double line = fontMetrics().height();
    const QRectF room = QRectF(rect()).adjusted(2.4 * line, 2.2 * line, -line, -3);
    const double width = std::min(room.width() / static_cast<double>(columns()), 4 * line);
    const double height = std::min(room.height() / static_cast<double>(rows()), std::max(width, 1.5 * line));
    const QSizeF size(width, std::min(height, 2.2 * line));
    if (element < 0)
        return {room.topLeft() - QPointF(std::min(width, line), 0),
                QSizeF(std::min(width, line), size.height())};
    if (element >= elements())
        return {cell(elements() - 1).topRight(), QSizeF(std::min(width, line - 3), size.height())};
    const auto [row, column] = std::div(element, columns());
    return {room.topLeft() +
                QPointF(static_cast<double>(column) * width, static_cast<double>(row) * size.height()),
            size};
}

void TileView::paintEvent(QPaintEvent* /*event*/) {
    if (elements() == 0)
        return;
    QPainter painter(this);
    const std::optional<std::int64_t> told = hovered_ ? hovered_ : marked_;
    painter.setPen(palette().color(told ? QPalette::Text : QPalette::Shadow));
    painter.drawText(rect(), Qt::AlignTop,
                     told ? describe(*told)
                          : "Hatched cells have never been written. Point at a cell to read it.");

    QFont small = font();
    small.setPixelSize(qRound(0.8 * fontInfo().pixelSize()));
    painter.setFont(small);
    paintIndices(painter);
    const QFontMetrics metrics(small);
    bool legible = metrics.capHeight() + 3 <= cell(0).height();
    for (std::int64_t element = 0; legible && element < elements(); ++element)
        legible = metrics.horizontalAdvance(textOf(element)) < cell(0).width();
    for (std::int64_t element = 0; element < elements(); ++element)
        paintCell(painter, element, legible);
    if (hovered_) {
        painter.setPen(palette().color(QPalette::Text));
        painter.drawRect(cell(*hovered_));
    }
    if (marked_)
        paintRing(painter, cell(*marked_));
}

QString TileView::textOf(std::int64_t element) const {
    if (content_ == Content::Writers)
        return array_.writers[element] < 0 ? QString() : QString::number(array_.writers[element]);
    const double value = array_.values[element];
    return value != std::round(value) && std::abs(value) < 1 ? QString::number(value, 'f', 2)
                                                             : cellText(value);
}

void TileView::paintCell(QPainter& painter, std::int64_t element, bool withText) const {
    const QRectF whole = cell(element);
    const QRectF box = std::min(whole.width(), whole.height()) > 5 ? whole.adjusted(0, 0, -1, -1) : whole;
    const double value = array_.values[element];
    const int writer = array_.writers[element];
    if (std::isnan(value) && writer < 0) {
        painter.fillRect(box, palette().base());
        painter.fillRect(box, QBrush(palette().color(QPalette::Dark), Qt::BDiagPattern));
        return;
    }
    QColor colour = writer < 0 ? palette().color(QPalette::Mid) : curveColour(writer / warpLanes);
    if (content_ == Content::Values) {
        const double shade = high_ > low_ && std::isfinite(value) ? (value - low_) / (high_ - low_) : 0.5;
        colour = QColor(colourAlong(colourRamp(colours_), shade));
    }
    painter.fillRect(box, colour);
    if (withText) {
        painter.setPen(qGray(colour.rgb()) > 128 ? Qt::black : Qt::white);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, textOf(element));
    }
}

void TileView::paintIndices(QPainter& painter) const {
    const double line = painter.fontMetrics().height();
    const auto stride = [](double needed, double given) {
        return static_cast<std::int64_t>(
            qNextPowerOfTwo(static_cast<quint32>(needed / std::max(given, 0.01))));
    };
    painter.setPen(palette().color(QPalette::Shadow));
    const int widest = painter.fontMetrics().horizontalAdvance(QString::number(columns()));
    for (std::int64_t column = 0; column < columns(); column += stride(widest + 8, cell(0).width())) {
        const QRectF box = cell(column);
        painter.drawText(QRectF(box.left(), box.top() - line - 1, box.width(), line),
                         Qt::AlignCenter | Qt::TextDontClip, QString::number(column));
    }
    const bool flat = array_.shape.sides.size() < 2;
    for (std::int64_t row = 0; row < rows(); row += stride(line - 1, cell(0).height())) {
        const QRectF box = cell(row * columns());
        painter.drawText(QRectF(0, box.top(), box.left() - 5, box.height()),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString::number(flat ? row * columns() : row));
    }
}

void TileView::mouseMoveEvent(QMouseEvent* event) {
    hovered_.reset();
    if (elements() == 0)
        return;
    const QPointF from = event->position() - cell(0).topLeft();
    const std::int64_t column = qFloor(from.x() / cell(0).width());
    const std::int64_t element = qFloor(from.y() / cell(0).height()) * columns() + column;
    if (column >= 0 && column < columns() && element >= 0 && element < elements())
        hovered_ = element;
    update();
}

void TileView::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

} // namespace warpfield
