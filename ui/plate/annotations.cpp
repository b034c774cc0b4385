#include "ui/plate/annotations.h"

#include "ui/theme.h"

#include <QPainter>

namespace warpfield {
namespace {

const QColor darkRim(0, 0, 0, 170);
const QColor stencilInk(90, 225, 255);

class Annotator {
public:
    Annotator(QPainter& painter, const QRectF& map, const QTransform& toPixels, double lineWidth)
        : painter_(painter), map_(map), toPixels_(toPixels), lineWidth_(lineWidth), font_(painter.font()) {}

    void borders(const std::vector<QLineF>& lines, const QColor& colour) {
        QList<QLineF> placed;
        for (const QLineF& line : lines)
            placed << toPixels_.map(line);
        painter_.setRenderHint(QPainter::Antialiasing,
                               false); // They follow the grid, and there are thousands.
        painter_.setPen(QPen(colour, std::round(lineWidth_)));
        painter_.drawLines(placed);
        painter_.setRenderHint(QPainter::Antialiasing);
    }

    /// The field runs on across a joint of materials, in any colour, so a light line has a dark one beside
    /// it.
    void joints(const std::vector<QLineF>& lines) {
        const double shift = std::round(lineWidth_);
        painter_.translate(shift, shift);
        borders(lines, darkRim);
        painter_.translate(-shift, -shift);
        borders(lines, outlineColour(ShapeInk::Kind::Material));
    }

    /// A red triangle that points up, or a blue one that points down. On an edge it moves in to stay whole.
    void extreme(QPointF at, bool hottest) {
        const double size = 0.42 * QFontMetricsF(font_).height();
        const QPointF place = toPixels_.map(at);
        if (!(map_ + QMarginsF(1, 1, 1, 1)).contains(place))
            return;
        const auto within = [margin = size + lineWidth_](double value, double low, double high) {
            return std::max(low + margin, std::min(value, high - margin));
        };
        const QPointF centre(within(place.x(), map_.left(), map_.right()),
                             within(place.y(), map_.top(), map_.bottom()));
        const double tip = hottest ? -size : size;
        painter_.setPen(QPen(Qt::white, 1.2 * lineWidth_));
        painter_.setBrush(hottest ? QColor(215, 40, 30) : QColor(30, 100, 230));
        painter_.drawPolygon(
            QPolygonF({{0, tip}, {-size, -0.8 * tip}, {size, -0.8 * tip}}).translated(centre));
    }

    void arrows(const std::vector<QLineF>& arrows) {
        QList<QLineF> strokes;
        for (const QLineF& arrow : arrows) {
            const QLineF shaft = toPixels_.map(arrow);
            strokes << shaft;
            for (const int turn : {155, -155})
                strokes << QLineF::fromPolar(std::min(0.45 * shaft.length(), 7 * lineWidth_),
                                             shaft.angle() + turn)
                               .translated(shaft.p2());
        }
        painter_.setPen(QPen(darkRim, lineWidth_)); // A shadow keeps them visible on the brightest colours.
        painter_.translate(0.8 * lineWidth_, 0.8 * lineWidth_);
        painter_.drawLines(strokes);
        painter_.translate(-0.8 * lineWidth_, -0.8 * lineWidth_);
        painter_.setPen(QPen(Qt::white, lineWidth_));
        painter_.drawLines(strokes);
    }

    void profile(const QLineF& line) {
        painter_.setPen(QPen(darkRim, 3.5 * lineWidth_));
        painter_.drawLine(toPixels_.map(line));
        painter_.setPen(QPen(Qt::white, 1.5 * lineWidth_, Qt::DashLine));
        painter_.drawLine(toPixels_.map(line));
    }

    void probe(QPointF at, int index, bool amongNumbers) {
        const double radius = 0.55 * QFontMetricsF(font_).height();
        const QPointF centre =
            toPixels_.map(at) - QPointF(0, amongNumbers ? 1.7 * radius : 0); // Clear of its cell's number.
        painter_.setPen(QPen(Qt::white, 1.5 * lineWidth_));
        painter_.setBrush(curveColour(index));
        painter_.drawEllipse(centre, radius, radius);
        painter_.setFont(font_);
        painter_.setPen(Qt::black);
        painter_.drawText(QRectF(centre, QSizeF()), Qt::AlignCenter | Qt::TextDontClip,
                          QString::number(index + 1));
    }

    void numbers(const std::vector<CellText>& numbers, double side) {
        if (numbers.empty() || !fitFont(0.9 * cell({}, side).width(), "-0.000"))
            return;
        for (const CellText& number : numbers) {
            // A cell on the plate's edge is cut in half, and may have no room left.
            const QRectF room = cell(number.at, side) & map_;
            const QSizeF needed = QFontMetricsF(painter_.font()).size(0, number.text);
            if (room.width() < 0.7 * needed.width() || room.height() < needed.height())
                continue;
            painter_.save();
            painter_.translate(room.center());
            painter_.scale(std::min(1.0, (room.width() - 2) / needed.width()), 1);
            painter_.setPen(number.shade < 0.6 ? Qt::white : Qt::black);
            painter_.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip, number.text);
            painter_.restore();
        }
    }

    void stencil(const std::vector<CellText>& cells, double side) {
        const bool legible = fitFont(0.5 * cell({}, side).width(), "1/20");
        painter_.setBrush(Qt::NoBrush);
        for (auto part = cells.rbegin(); part != cells.rend(); ++part) {
            const bool centre = part + 1 == cells.rend();
            const QRectF box = cell(part->at, side) & map_;
            painter_.setPen(QPen(darkRim, (centre ? 5 : 3.5) * lineWidth_));
            painter_.drawRect(box);
            painter_.setPen(QPen(centre ? Qt::white : stencilInk, (centre ? 3 : 1.5) * lineWidth_));
            painter_.drawRect(box);
            const bool halved = box.height() < 0.75 * cell({}, side).height(); // A tag would hide its number.
            if (!legible || halved || part->text.isEmpty())
                continue;
            const QRectF tag(box.topLeft(),
                             QFontMetricsF(painter_.font()).size(0, part->text) + QSizeF(4, 0));
            painter_.fillRect(tag, stencilInk);
            painter_.setPen(Qt::black);
            painter_.drawText(tag, Qt::AlignCenter, part->text);
        }
    }

private:
    [[nodiscard]] QRectF cell(QPointF centre, double side) const {
        return toPixels_.mapRect(QRectF(centre - QPointF(side, side) / 2, QSizeF(side, side)));
    }

    /// Shrinks the font until `sample` fits. Returns whether it can still be read.
    bool fitFont(double width, const QString& sample) {
        constexpr int smallestPixels = 9;
        const double scale = std::min(1.0, width / QFontMetricsF(font_).horizontalAdvance(sample));
        const int pixels = static_cast<int>(scale * QFontInfo(font_).pixelSize());
        QFont fitted = font_;
        fitted.setPixelSize(std::max(pixels, 1));
        painter_.setFont(fitted);
        return pixels >= smallestPixels;
    }

    QPainter& painter_;
    QRectF map_;
    QTransform toPixels_;
    double lineWidth_;
    QFont font_;
};

} // namespace

QColor outlineColour(ShapeInk::Kind ink) {
    switch (ink) {
    case ShapeInk::Kind::Fixed: return {70, 190, 255};
    case ShapeInk::Kind::Insulator: return {190, 196, 206};
    case ShapeInk::Kind::Source: return {80, 220, 130};
    case ShapeInk::Kind::Material: return {235, 205, 150};
    case ShapeInk::Kind::Fluid: return {60, 225, 215};
    case ShapeInk::Kind::Erase: break;
    }
    return Qt::transparent;
}

void paintAnnotations(QPainter& painter, const QRectF& map, const QTransform& toPixels,
                      const Overlay& overlay, double lineWidth) {
    Annotator annotator(painter, map, toPixels, lineWidth);
    annotator.joints(overlay.materials);
    annotator.borders(overlay.insulating, outlineColour(ShapeInk::Kind::Insulator));
    annotator.borders(overlay.fluids, outlineColour(ShapeInk::Kind::Fluid));
    annotator.borders(overlay.sources, outlineColour(ShapeInk::Kind::Source));
    annotator.borders(overlay.fixed, outlineColour(ShapeInk::Kind::Fixed));
    annotator.arrows(overlay.arrows);
    if (overlay.profile)
        annotator.profile(*overlay.profile);
    if (overlay.coldest)
        annotator.extreme(*overlay.coldest, false);
    if (overlay.hottest)
        annotator.extreme(*overlay.hottest, true);
    annotator.numbers(overlay.numbers, overlay.cellSide);
    annotator.stencil(overlay.stencil, overlay.cellSide);
    for (int index = 0; index < std::ssize(overlay.probes); ++index)
        annotator.probe(overlay.probes[index], index, !overlay.numbers.empty());
}

} // namespace warpfield
