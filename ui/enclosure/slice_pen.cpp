#include "ui/enclosure/slice_pen.h"

#include "engine/simulations/enclosure/display/slice_display.h"
#include "ui/enclosure/profile_line.h"
#include "ui/enclosure/scenery_marks.h"
#include "ui/field_view.h"
#include "ui/theme.h"

#include <QMouseEvent>

namespace warpfield {

SlicePen::SlicePen(FieldView& view) : QObject(&view), view_(view) {
    view.installEventFilter(this);
}

void SlicePen::setPlane(const std::optional<rays::Plane>& plane) {
    if (std::exchange(plane_, plane) == plane)
        return;
    line_.reset();
    showLine();
}

rays::Point SlicePen::pointAt(QPointF pixel) const {
    const Region& shown = view_.region();
    const QPointF place = view_.toDomain(pixel);
    return pointOn(*plane_, {std::clamp(place.x(), shown.left, shown.right),
                             std::clamp(place.y(), shown.bottom, shown.top)});
}

void SlicePen::showLine() {
    if (!line_)
        return view_.setLayer("profile", {});
    const QLineF line(line_->from[plane_->across()], line_->from[plane_->up()], line_->to[plane_->across()],
                      line_->to[plane_->up()]);
    view_.setLayer("profile", [line, width = strokeScale(view_)](QPainter& painter, const QRectF& map,
                                                                 const Region& region) {
        painter.setRenderHint(QPainter::Antialiasing);
        paintProfileLine(painter, pixelTransform(map, region).map(line), width);
    });
}

bool SlicePen::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!plane_ || mouse == nullptr ||
        (mouse->button() != Qt::LeftButton && mouse->buttons() != Qt::LeftButton))
        return false; // The other buttons still pan.
    const rays::Point point = pointAt(mouse->position());
    if (event->type() == QEvent::MouseButtonPress)
        line_ = {point, point};
    if (!line_)
        return true;
    line_->to = straightened(line_->from, point, view_.map().width() / view_.region().width());
    view_.pointAt(mouse->position());
    const std::optional<Edge> drawn =
        event->type() == QEvent::MouseButtonRelease ? std::exchange(line_, {}) : std::nullopt;
    showLine();
    if (drawn && drawn->from != drawn->to)
        emit lineDrawn(drawn->from, drawn->to);
    return true;
}

} // namespace warpfield
