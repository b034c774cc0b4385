#include "ui/enclosure/scenery_marks.h"

#include "engine/core/text.h"
#include "ui/figure.h"
#include "ui/theme.h"

#include <QPainter>

namespace warpfield {
namespace {

class MarkPainter {
public:
    MarkPainter(QPainter& painter, const OrbitView& view, const SceneryLook& look)
        : painter_(painter), view_(view), look_(look), canvas_({}, view.canvas()), metrics_(painter.font()),
          line_(metrics_.height()) {}

    void axes() {
        const double arm = 1.7 * line_;
        const double reach = arm + line_;
        const QPointF origin = canvas_.bottomLeft() + QPointF(reach, -reach);
        taken_ << QRectF(origin - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach));
        constexpr std::array curveOfAxis{4, 3, 0}; // Red, green and blue, as is the custom.
        for (int axis = 0; axis < 3; ++axis) {
            const QPointF direction(view_.axes().u[axis], -view_.axes().v[axis]);
            const double shown = std::hypot(direction.x(), direction.y());
            if (shown < 0.1) // It points at the viewer, or away.
                continue;
            painter_.setPen(
                QPen(curveColour(curveOfAxis[axis]), 2 * look_.lineWidth, Qt::SolidLine, Qt::RoundCap));
            painter_.drawLine(origin, origin + arm * direction);
            drawTextAt(painter_, origin + (arm + 0.55 * line_ / shown) * direction, Qt::AlignCenter,
                       QChar("xyz"[axis]));
        }
    }

    void scale() {
        const double metres = scaleLength(view_);
        const QPointF right = canvas_.bottomRight() - QPointF(line_, 0.6 * line_);
        const QPointF left = right - QPointF(metres * view_.pixelsPerMetre(), 0);
        const QRectF room =
            QRectF(left, right).adjusted(-0.4 * line_, -1.4 * line_, 0.4 * line_, 0.3 * line_);
        veil(room, 0.7);
        const QPointF tick(0, -0.3 * line_);
        painter_.setPen(QPen(look_.palette.color(QPalette::WindowText), look_.lineWidth));
        painter_.drawPolyline(QPolygonF({left + tick, left, right, right + tick}));
        drawTextAt(painter_, (left + right + tick) / 2, Qt::AlignHCenter | Qt::AlignBottom,
                   QString("%1 m").arg(metres));
    }

    void pathOrigin(rays::Point at) {
        painter_.setPen(QPen(Qt::black, look_.lineWidth));
        painter_.setBrush(Qt::white);
        painter_.drawEllipse(view_.pixelOf(at), 4 * look_.lineWidth, 4 * look_.lineWidth);
    }

    /// All get a marker, which is hollow on a face that looks away. Labels go to the highest while there is
    /// room.
    void peaks(const std::vector<Scenery::Mark>& marks, const rays::Mesh& mesh) {
        const double size = 0.4 * line_;
        const QPolygonF triangle({{0, -size}, {-size, 0.8 * size}, {size, 0.8 * size}});
        const auto facesAway = [&](const Scenery::Mark& mark) {
            return dot(mesh.faces[mark.face].normal, view_.axes().w) <= 0;
        };
        for (const Scenery::Mark& mark : marks)
            taken_ << triangle.boundingRect().translated(view_.pixelOf(mark.at));
        const bool alone = marks.size() == 1;
        constexpr std::size_t mostLabels = 12;
        for (std::size_t rank = 0; rank < std::min(marks.size(), mostLabels); ++rank)
            label(view_.pixelOf(marks[rank].at),
                  oneLine(marks[rank].label) + (alone && facesAway(marks[rank]) ? ", facing away" : ""),
                  alone);
        for (const Scenery::Mark& mark : marks) {
            const QPolygonF marker = triangle.translated(view_.pixelOf(mark.at));
            painter_.setBrush(facesAway(mark) ? QBrush() : QColor(215, 40, 30));
            for (const auto& [ink, width] : {std::pair(Qt::black, 2.8), std::pair(Qt::white, 1.2)}) {
                painter_.setPen(QPen(QBrush(ink), width * look_.lineWidth));
                painter_.drawPolygon(marker);
            }
        }
    }

private:
    /// Claims the room, and dims what lies under it.
    void veil(const QRectF& room, double opacity) {
        taken_ << room;
        painter_.setOpacity(opacity);
        painter_.fillRect(room, look_.background());
        painter_.setOpacity(1);
    }

    /// The nearest free place for a box above or below `anchor`, if there is one. A box that is `alone` goes
    /// to the top of the canvas, where it hides least.
    [[nodiscard]] std::optional<QRectF> roomNear(QPointF anchor, QSizeF size, bool alone) const {
        std::vector<double> heights{-2.2, 2.2, -3.7, 3.7, -5.2, 5.2}; // In lines, from the anchor.
        if (alone)
            heights.insert(heights.begin(), 0.8 - anchor.y() / line_);
        for (const double lines : heights)
            for (const double side : {0.0, 0.5, -0.5}) {
                QRectF box({}, size);
                box.moveCenter(anchor + QPointF(side * size.width(), lines * line_));
                box.moveLeft(std::max(std::min(box.left(), canvas_.width() - size.width() - 1), 1.0));
                if (canvas_.contains(box) &&
                    std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(box); }))
                    return box;
            }
        return std::nullopt;
    }

    void label(QPointF anchor, const QString& text, bool alone) {
        const QString shown = metrics_.elidedText(text, Qt::ElideLeft, canvas_.width() - line_);
        const std::optional<QRectF> box =
            roomNear(anchor, {metrics_.horizontalAdvance(shown) + 0.6 * line_, 1.25 * line_}, alone);
        if (!box || !canvas_.contains(anchor))
            return;
        const QPointF foot(std::clamp(anchor.x(), box->left(), box->right()),
                           std::clamp(anchor.y(), box->top(), box->bottom()));
        for (const auto& [ink, width] : {std::pair(Qt::black, 2.4), std::pair(Qt::white, 1.0)}) {
            painter_.setPen(QPen(QBrush(ink), width * look_.lineWidth));
            painter_.drawLine(anchor, foot);
        }
        veil(*box, 0.92);
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(look_.palette.color(QPalette::Dark), look_.lineWidth));
        painter_.drawRect(*box);
        painter_.setPen(look_.palette.color(QPalette::WindowText));
        drawTextAt(painter_, box->center(), Qt::AlignCenter, shown);
    }

    QPainter& painter_;
    const OrbitView& view_;
    const SceneryLook& look_;
    QRectF canvas_;
    QFontMetricsF metrics_;
    double line_;
    QList<QRectF> taken_; ///< Where no label may go.
};

} // namespace

double scaleLength(const OrbitView& view) {
    return niceCeiling(view.canvas().width() / 10 / view.pixelsPerMetre());
}

void paintProfileLine(QPainter& painter, const QLineF& line, double lineWidth) {
    const QColor rim(0, 0, 0, 170);
    painter.setPen(QPen(rim, 3.5 * lineWidth));
    painter.drawLine(line);
    painter.setPen(QPen(Qt::white, 1.5 * lineWidth, Qt::DashLine));
    painter.drawLine(line);
    painter.setPen(QPen(Qt::white, lineWidth));
    painter.setBrush(Qt::black);
    painter.drawEllipse(line.p1(), 3 * lineWidth, 3 * lineWidth);
}

void paintMarks(QPainter& painter, const Scenery& scenery, const OrbitView& view, const SceneryLook& look) {
    painter.save();
    painter.setClipRect(QRectF({}, view.canvas()));
    painter.setRenderHint(QPainter::Antialiasing);
    MarkPainter marks(painter, view, look);
    if (scenery.paths && !scenery.paths->empty())
        marks.pathOrigin(scenery.paths->front().from);
    if (const std::optional<Edge>& line = scenery.profile)
        paintProfileLine(painter, {view.pixelOf(line->from), view.pixelOf(line->to)}, look.lineWidth);
    marks.axes();
    marks.scale();
    marks.peaks(scenery.peaks, scenery.mesh());
    painter.restore();
}

} // namespace warpfield
