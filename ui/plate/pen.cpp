#include "ui/plate/pen.h"

#include "engine/simulations/plate/drawing/inspector.h"
#include "engine/simulations/plate/drawing/shape_text.h"
#include "engine/simulations/plate/grid.h"
#include "ui/field_view.h"
#include "ui/overlay.h"
#include "ui/plate/guides.h"
#include "ui/plate/shape_geometry.h"
#include "ui/plate/summaries.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace warpfield {
namespace {

using Form = DrawnShape::Form;

PlateSettings& plateOf(Settings& settings) {
    return settings.as<PlateSettings>();
}

/// With Shift, a line snaps to multiples of 45° and a rectangle is a square.
QPointF squaredUp(QPointF start, QPointF end, bool diagonalsOnly) {
    const QPointF step = end - start;
    const double size = std::max(std::abs(step.x()), std::abs(step.y()));
    const auto snapped = [&](double part) {
        return diagonalsOnly || std::abs(part) > 0.414 * size ? std::copysign(size, part) : 0;
    };
    return {tidySum(start.x(), snapped(step.x())), tidySum(start.y(), snapped(step.y()))};
}

} // namespace

Pen::Pen(SettingsModel& model, FieldView& view, const Snapping& snapping)
    : QObject(&view), model_(model), view_(view), snapping_(snapping) {
    view.installEventFilter(this);
    const auto lift = [this] {
        stroke_.reset();
        hoverAt(std::nullopt);
    };
    connect(&model, &SettingsModel::opened, this, lift);
    connect(&model, &SettingsModel::kindChanged, this, lift);
}

void Pen::setTool(Tool tool) {
    release();
    tool_ = tool;
    hover_.reset();
    keyboardTip_.reset();
    refreshLayer();
}

/// A brush follows the hand, and never snaps.
bool Pen::snaps() const {
    return snapping_.appliesWith(keys_) && (tool_ != Tool::Shape || style_.form != Form::Brush);
}

/// The shape under the pen is in the plate's list already, but must not attract its own end.
Snapper Pen::snapper() const {
    return snapping_.snapper(snaps() ? keys_ : Snapping::suspendingKey,
                             stroke_ ? std::optional(stroke_->before.as<PlateSettings>().shapes.size())
                                     : std::nullopt);
}

QPointF Pen::placeOf(QPointF pixel) const {
    return snapper().snapped(view_.toDomain(pixel));
}

QPointF Pen::endOfStroke(QPointF pixel) const {
    const bool box = tool_ == Tool::Shape && style_.form == Form::Rectangle;
    const bool straight = tool_ == Tool::Profile || (tool_ == Tool::Shape && style_.form == Form::Line);
    return keys_.testFlag(Qt::ShiftModifier) && (box || straight)
               ? squaredUp(stroke_->origin, placeOf(pixel), box)
               : placeOf(pixel);
}

QPointF Pen::onPlate(QPointF place) const {
    const Region plate = gridOf(model_.settings().as<PlateSettings>()).domain();
    return {std::clamp(place.x(), plate.left, plate.right), std::clamp(place.y(), plate.bottom, plate.top)};
}

void Pen::post(const Settings& settings) {
    model_.change(tool_ == Tool::Shape ? "drawing" : tool_ == Tool::Probe ? "probe" : "profile", settings);
}

void Pen::press(QPointF pixel) {
    model_.endStep();
    Settings settings = model_.settings();
    stroke_ = Stroke{settings, pixel, pixel, placeOf(pixel), style_};
    if (tool_ == Tool::Shape) {
        stroke_->shape.points = {stroke_->origin};
        if (style_.form == Form::Brush)
            extendShape(pixel);
    } else if (tool_ == Tool::Probe) {
        const auto grabbed = std::ranges::find_if(plateOf(settings).probes, [&](QPointF probe) {
            return QLineF(view_.toPixel(probe), pixel).length() < 1.2 * view_.fontMetrics().height();
        });
        stroke_->probe = grabbed - plateOf(settings).probes.begin();
        if (stroke_->probe == mostProbes) {
            stroke_.reset();
            emit model_.rejected(
                QString("A plate holds %1 probes. Click on one to remove it.").arg(mostProbes));
        } else if (grabbed == plateOf(settings).probes.end()) {
            plateOf(settings).probes.push_back(onPlate(stroke_->origin));
            post(settings);
        }
    }
}

void Pen::extendShape(QPointF pixel) {
    DrawnShape& shape = stroke_->shape;
    const QPointF place = endOfStroke(pixel);
    if (shape.form == Form::Circle && snaps())
        shape.radius = snapper().roundedRadius(QLineF(stroke_->origin, view_.toDomain(pixel)).length());
    else if (shape.form == Form::Circle)
        shape.radius = QString::number(QLineF(stroke_->origin, place).length(), 'g', 3).toDouble();
    else if (shape.form != Form::Brush)
        shape.points = {shape.points.front(), place};
    else if (shape.points.back() != place)
        shape.points.push_back(place);
    if (shape.form == Form::Circle && shape.radius == 0)
        return;

    Settings settings = model_.settings();
    plateOf(settings).shapes = stroke_->before.as<PlateSettings>().shapes;
    plateOf(settings).shapes.push_back(shape);
    moveToGeneralDefaults(settings);
    try {
        naming("drawing", [&] { checkShapeCount(plateOf(settings).shapes); });
        post(settings);
        emit model_.authored();
    } catch (const InputError& error) {
        emit model_.rejected(error.what());
    }
}

void Pen::moveTo(QPointF pixel) {
    view_.pointAt(pixel);
    if (!stroke_ ||
        QLineF(stroke_->last, pixel).length() < (stroke_->last == stroke_->start ? leastDragPixels : 1))
        return;
    stroke_->last = pixel;

    Settings settings = model_.settings();
    if (tool_ == Tool::Shape) {
        extendShape(pixel);
    } else if (tool_ == Tool::Probe && stroke_->probe < plateOf(settings).probes.size()) {
        plateOf(settings).probes[stroke_->probe] = onPlate(placeOf(pixel));
        post(settings);
    } else if (const QLineF line(onPlate(stroke_->origin), onPlate(endOfStroke(pixel)));
               tool_ == Tool::Profile && !line.isNull()) {
        plateOf(settings).profile = line;
        post(settings);
    }
    refreshLayer();
}

/// A click without a drag takes away the probe under it, or the profile.
void Pen::release() {
    const std::optional<Stroke> stroke = std::exchange(stroke_, std::nullopt);
    if (!stroke)
        return;
    Settings settings = model_.settings();
    const bool clicked = stroke->last == stroke->start;
    if (clicked && tool_ == Tool::Probe && stroke->probe < stroke->before.as<PlateSettings>().probes.size() &&
        stroke->probe < plateOf(settings).probes.size())
        plateOf(settings).probes.erase(plateOf(settings).probes.begin() +
                                       static_cast<std::ptrdiff_t>(stroke->probe));
    if (clicked && tool_ == Tool::Profile)
        plateOf(settings).profile.reset();
    post(settings);
    model_.endStep();
    refreshLayer();
    if (plateOf(settings).shapes.size() > stroke->before.as<PlateSettings>().shapes.size())
        emit drawn();
}

void Pen::cancel() {
    post(std::exchange(stroke_, std::nullopt)->before);
    model_.endStep();
    refreshLayer();
}

/// The arrow keys move the pen, finely with Ctrl. Enter puts it down, and lifts it again.
bool Pen::useKey(const QKeyEvent& event) {
    static const QMap<int, QPointF> steps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const bool enter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    if (event.key() == Qt::Key_Escape && stroke_) {
        cancel();
        return true;
    }
    if (!enter && !steps.contains(event.key()))
        return false;

    const QRectF map = view_.map();
    const double stride = event.modifiers().testFlag(Qt::ControlModifier) ? 1 : map.width() / 40;
    const QPointF tip = keyboardTip_.value_or(map.center()) + steps.value(event.key()) * stride;
    keyboardTip_ = {std::clamp(tip.x(), map.left(), map.right()),
                    std::clamp(tip.y(), map.top(), map.bottom())};
    keys_ = event.modifiers();
    hover_.reset();
    moveTo(*keyboardTip_);
    const bool wasDown = stroke_.has_value();
    if (enter && !wasDown)
        press(*keyboardTip_);
    if (enter && (wasDown || tool_ == Tool::Probe))
        release();
    refreshLayer();
    return true;
}

void Pen::hoverAt(std::optional<QPointF> pixel) {
    if (std::exchange(hover_, pixel) != pixel)
        refreshLayer();
}

bool Pen::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (tool_ < Tool::Shape)
        return false;
    if (event->type() == QEvent::Leave)
        hoverAt(std::nullopt);
    if (event->type() == QEvent::KeyPress)
        return useKey(*static_cast<QKeyEvent*>(event));
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr)
        return false;
    keys_ = mouse->modifiers();
    hoverAt(snaps() ? std::optional(mouse->position()) : std::nullopt);
    if (mouse->button() != Qt::LeftButton && mouse->buttons() != Qt::LeftButton)
        return false; // The other buttons still pan.
    keyboardTip_.reset();
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        release();
        press(mouse->position());
    }
    moveTo(mouse->position());
    if (event->type() == QEvent::MouseButtonRelease)
        release();
    return true;
}

/// A large mesh takes a moment to answer, so the stroke is also shown at once, as bare geometry.
void Pen::paint(QPainter& painter, const QRectF& map, const Region& region) const {
    const QTransform toPixels = pixelTransform(map, region);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (stroke_ && tool_ == Tool::Shape) {
        const QColor veil(255, 255, 255, 110);
        const DrawnShape& shape = stroke_->shape;
        if (!shape.filled && shape.width * toPixels.m11() > 1.5)
            painter.fillPath(areaOf(shape, toPixels), veil);
        else
            painter.strokePath(centreLineOf(shape, toPixels), QPen(veil, 1.5));
    }
    paintGuides(painter, map, toPixels);
    painter.restore();
}

/// A cross where the pen would come down, and with snapping a tag with that place or the size of the shape.
void Pen::paintGuides(QPainter& painter, const QRectF& map, const QTransform& toPixels) const {
    const std::optional<QPointF> tip = hover_ ? hover_ : keyboardTip_;
    if (!tip)
        return;
    const QPointF place = placeOf(*tip);
    paintCross(painter, toPixels.map(place));
    if (!snaps())
        return;
    const PlateUnits units = unitsOf(model_.settings().as<PlateSettings>());
    const bool sized = stroke_ && tool_ == Tool::Shape && stroke_->last != stroke_->start;
    paintTag(painter, map, toPixels.map(place),
             sized ? placeSummary(stroke_->shape, units) : pointSummary(place, units));
}

void Pen::refreshLayer() {
    view_.setLayer("pen",
                   stroke_ || keyboardTip_ || hover_ ? Layer(std::bind_front(&Pen::paint, this)) : Layer());
}

} // namespace warpfield
