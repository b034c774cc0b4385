#include "ui/plate/pen.h"

#include "engine/simulations/plate/drawing/inspector.h"
#include "engine/simulations/plate/drawing/shape_text.h"
#include "engine/simulations/plate/grid.h"
#include "ui/field_view.h"
#include "ui/overlay.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace warpfield {
namespace {

using Form = DrawnShape::Form;

constexpr double leastDragPixels = 3;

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
    return start + QPointF(snapped(step.x()), snapped(step.y()));
}

} // namespace

Pen::Pen(SettingsModel& model, FieldView& view) : QObject(&view), model_(model), view_(view) {
    view.installEventFilter(this);
    connect(&model, &SettingsModel::opened, this, [this] { stroke_.reset(); });
    connect(&model, &SettingsModel::kindChanged, this, [this] { stroke_.reset(); });
}

void Pen::setTool(Tool tool) {
    release();
    tool_ = tool;
    keyboardTip_.reset();
    refreshLayer();
}

/// Rounded to what a pixel can tell apart, so that a saved scene stays readable.
QPointF Pen::placeOf(QPointF pixel) const {
    const QPointF place = view_.toDomain(pixel);
    const double scale = std::pow(10, std::ceil(-std::log10(view_.region().width() / view_.map().width())));
    return QPointF(std::round(place.x() * scale) + 0.0, std::round(place.y() * scale) + 0.0) / scale;
}

QPointF Pen::placeOnPlate(QPointF pixel) const {
    const Region plate = gridOf(model_.settings().as<PlateSettings>()).domain();
    const QPointF place = placeOf(pixel);
    return {std::clamp(place.x(), plate.left, plate.right), std::clamp(place.y(), plate.bottom, plate.top)};
}

void Pen::post(const Settings& settings) {
    model_.change(tool_ == Tool::Shape ? "drawing" : tool_ == Tool::Probe ? "probe" : "profile", settings);
}

void Pen::press(QPointF pixel) {
    model_.endStep();
    Settings settings = model_.settings();
    stroke_ = Stroke{settings, pixel, pixel, style_};
    if (tool_ == Tool::Shape) {
        stroke_->shape.points = {placeOf(pixel)};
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
            plateOf(settings).probes.push_back(placeOnPlate(pixel));
            post(settings);
        }
    }
}

void Pen::extendShape(QPointF pixel) {
    DrawnShape& shape = stroke_->shape;
    const QPointF place = placeOf(pixel);
    if (shape.form == Form::Circle)
        shape.radius = QString::number(QLineF(shape.points.front(), place).length(), 'g', 3).toDouble();
    else if (shape.form != Form::Brush)
        shape.points = {shape.points.front(), place};
    else if (shape.points.back() != place)
        shape.points.push_back(place);
    if (shape.form == Form::Circle && shape.radius == 0)
        return;

    Settings settings = model_.settings();
    plateOf(settings).shapes = stroke_->before.as<PlateSettings>().shapes;
    plateOf(settings).shapes.push_back(shape);
    try {
        naming("drawing", [&] { checkShapeCount(plateOf(settings).shapes); });
        post(settings);
        emit model_.authored();
    } catch (const InputError& error) {
        emit model_.rejected(error.what());
    }
}

void Pen::moveTo(QPointF pixel, Qt::KeyboardModifiers keys) {
    view_.pointAt(pixel);
    if (!stroke_ ||
        QLineF(stroke_->last, pixel).length() < (stroke_->last == stroke_->start ? leastDragPixels : 1))
        return;
    stroke_->last = pixel;
    const bool box = tool_ == Tool::Shape && style_.form == Form::Rectangle;
    const bool straight = tool_ == Tool::Profile || (tool_ == Tool::Shape && style_.form == Form::Line);
    if (keys.testFlag(Qt::ShiftModifier) && (box || straight))
        pixel = squaredUp(stroke_->start, pixel, box);

    Settings settings = model_.settings();
    if (tool_ == Tool::Shape) {
        extendShape(pixel);
    } else if (tool_ == Tool::Probe && stroke_->probe < plateOf(settings).probes.size()) {
        plateOf(settings).probes[stroke_->probe] = placeOnPlate(pixel);
        post(settings);
    } else if (const QLineF line(placeOnPlate(stroke_->start), placeOnPlate(pixel));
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
    moveTo(*keyboardTip_, event.modifiers());
    const bool wasDown = stroke_.has_value();
    if (enter && !wasDown)
        press(*keyboardTip_);
    if (enter && (wasDown || tool_ == Tool::Probe))
        release();
    refreshLayer();
    return true;
}

bool Pen::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (tool_ == Tool::Move)
        return false;
    if (event->type() == QEvent::KeyPress)
        return useKey(*static_cast<QKeyEvent*>(event));
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || (mouse->button() != Qt::LeftButton && mouse->buttons() != Qt::LeftButton))
        return false; // The other buttons still pan.
    keyboardTip_.reset();
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        release();
        press(mouse->position());
    }
    moveTo(mouse->position(), mouse->modifiers());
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
        const DrawnShape& shape = stroke_->shape;
        const QPolygonF points =
            toPixels.map(QPolygonF(QList<QPointF>(shape.points.begin(), shape.points.end())));
        const double width = shape.filled ? 0 : shape.width * toPixels.m11();
        painter.setPen(QPen(QColor(255, 255, 255, 110), std::max(width, 1.5), Qt::SolidLine, Qt::RoundCap,
                            shape.form == Form::Rectangle ? Qt::MiterJoin : Qt::RoundJoin));
        if (shape.form == Form::Circle)
            painter.drawEllipse(points.front(), shape.radius * toPixels.m11(),
                                -shape.radius * toPixels.m22());
        else if (shape.form == Form::Rectangle)
            painter.drawRect(points.boundingRect());
        else
            painter.drawPolyline(points);
    }
    if (keyboardTip_) {
        const QPointF tip = *keyboardTip_ - view_.map().topLeft();
        for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
            painter.setPen(pen);
            painter.drawLine(tip - QPointF(9, 0), tip + QPointF(9, 0));
            painter.drawLine(tip - QPointF(0, 9), tip + QPointF(0, 9));
        }
    }
    painter.restore();
}

void Pen::refreshLayer() {
    view_.setLayer("pen", stroke_ || keyboardTip_ ? Layer(std::bind_front(&Pen::paint, this)) : Layer());
}

} // namespace warpfield
