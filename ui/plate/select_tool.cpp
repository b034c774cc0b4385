#include "ui/plate/select_tool.h"

#include "engine/core/plane_points.h"
#include "ui/field_view.h"
#include "ui/plate/guides.h"
#include "ui/plate/shape_geometry.h"
#include "ui/plate/summaries.h"

#include <QKeyEvent>

namespace warpfield {

SelectTool::SelectTool(SettingsModel& model, FieldView& view, ShapeSelection& selection,
                       const Snapping& snapping)
    : QObject(&view), model_(model), view_(view), selection_(selection), snapping_(snapping) {
    view.installEventFilter(this);
    connect(&selection, &ShapeSelection::switched, this, [this] { drag_.reset(); });
    connect(&selection, &ShapeSelection::changed, this, &SelectTool::refreshLayer);
}

void SelectTool::setActive(bool active) {
    if (std::exchange(active_, active) != active)
        release();
}

std::optional<std::size_t> SelectTool::handleAt(QPointF pixel) const {
    constexpr double reach = 8;
    if (selection_.shape() == nullptr)
        return std::nullopt;
    const std::vector<QPointF> handles = handlesOf(*selection_.shape());
    const auto distance = [&](QPointF handle) { return QLineF(view_.toPixel(handle), pixel).length(); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    if (nearest == handles.end() || distance(*nearest) > reach)
        return std::nullopt;
    return nearest - handles.begin();
}

/// The topmost, unless that hides a smaller one which has been selected in the list.
std::optional<std::size_t> SelectTool::shapeAt(QPointF pixel) const {
    const QTransform toPixels = pixelTransform(view_.map(), view_.region());
    const auto size = [](const DrawnShape& shape) {
        return boundsOf(shape).width() * boundsOf(shape).height();
    };
    const std::vector<DrawnShape>& shapes = selection_.shapes();
    const DrawnShape* selected = selection_.shape();
    for (std::size_t index = shapes.size(); index-- > 0;)
        if (liesUnder(shapes[index], pixel, toPixels)) {
            const bool hides = selected != nullptr && size(*selected) <= size(shapes[index]) &&
                               liesUnder(*selected, pixel, toPixels);
            return hides ? selection_.index() : index;
        }
    return std::nullopt;
}

void SelectTool::press(QPointF pixel) {
    model_.endStep();
    const std::optional<std::size_t> handle = handleAt(pixel);
    if (!handle)
        selection_.select(shapeAt(pixel));
    if (selection_.shape() != nullptr)
        drag_ = Drag{*selection_.shape(), handle, pixel};
}

void SelectTool::place(const DrawnShape& shape) {
    const Region bounds = boundsOf(shape);
    if (std::max({-bounds.left, bounds.right, -bounds.bottom, bounds.top}) <=
        farthest) // As a scene file may hold.
        selection_.replace("move", shape);
}

void SelectTool::moveTo(QPointF pixel, Qt::KeyboardModifiers keys) {
    view_.pointAt(pixel);
    if (!drag_->last && QLineF(drag_->start, pixel).length() < leastDragPixels)
        return;
    drag_->last = pixel;
    const Snapper snapper = snapping_.snapper(keys, selection_.index());
    const QPointF shift = view_.toDomain(pixel) - view_.toDomain(drag_->start);
    const DrawnShape& before = drag_->before;
    place(drag_->handle ? withHandleAt(before, *drag_->handle,
                                       snapper.snapped(handlesOf(before)[*drag_->handle] + shift))
                        : shifted(before, snapper.snappedShift(before, shift)));
    refreshLayer();
}

void SelectTool::release() {
    drag_.reset();
    model_.endStep();
    refreshLayer();
}

/// The arrow keys move the shape by one step of the snapping, Delete removes it, and Esc lets it go.
bool SelectTool::useKey(const QKeyEvent& event) {
    static const QMap<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    if (selection_.shape() == nullptr)
        return false;
    if (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace) {
        selection_.remove();
        return true;
    }
    if (!active_)
        return false;
    if (event.key() == Qt::Key_Escape && drag_) {
        place(drag_->before);
        release();
    } else if (event.key() == Qt::Key_Escape) {
        selection_.select(std::nullopt);
    } else if (directions.contains(event.key())) {
        const QPointF step = snapping_.snapper(event.modifiers()).step();
        const QPointF direction = directions[event.key()];
        place(shifted(*selection_.shape(), {direction.x() * step.x(), direction.y() * step.y()}));
    } else {
        return false;
    }
    return true;
}

/// A press beside all shapes is left to the view, which pans.
bool SelectTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::KeyPress)
        return useKey(*static_cast<QKeyEvent*>(event));
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!active_ || mouse == nullptr)
        return false;
    const bool left = mouse->button() == Qt::LeftButton;
    if (left && event->type() != QEvent::MouseButtonRelease)
        press(mouse->position());
    if (!drag_)
        return false;
    moveTo(mouse->position(), mouse->modifiers());
    if (left && event->type() == QEvent::MouseButtonRelease)
        release();
    return true;
}

void SelectTool::paint(QPainter& painter, const QRectF& map, const Region& region) const {
    const DrawnShape& shape = *selection_.shape();
    const QTransform toPixels = pixelTransform(map, region);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (active_) // It would falsify the colours of a shape that has just been drawn.
        painter.fillPath(areaOf(shape, toPixels), QColor(255, 255, 255, 45));
    paintDashedLine(painter, centreLineOf(shape, toPixels));
    if (active_)
        for (const QPointF handle : handlesOf(shape))
            paintHandle(painter, toPixels.map(handle));
    if (drag_ && drag_->last)
        paintTag(painter, map, *drag_->last - view_.map().topLeft(),
                 placeSummary(shape, unitsOf(model_.settings().as<PlateSettings>())));
    painter.restore();
}

void SelectTool::refreshLayer() {
    const bool wanted = selection_.shape() != nullptr;
    if (std::exchange(hasLayer_, wanted) || wanted)
        view_.setLayer("highlight", wanted ? Layer(std::bind_front(&SelectTool::paint, this)) : Layer());
}

} // namespace warpfield
