#include "ui/plate/snapper.h"

#include "engine/simulations/plate/grid.h"
#include "ui/plate/shape_geometry.h"

#include <cmath>

namespace warpfield {
namespace {

constexpr double sideReachPixels = 6;
constexpr double finestStepPixels = 5;
constexpr double coarsestStepPixels = 30;

bool isWholeMultiple(double length, double of) {
    const double count = length / of;
    return count > 0.5 && std::abs(count - std::round(count)) < 1e-6;
}

/// A joint of materials is exact only on a mesh line, so a step that keeps to the mesh is worth being
/// coarser.
double roundStep(double pixel, double spacing) {
    const double finest = niceCeiling(finestStepPixels * pixel);
    const bool spacingIsRound = isWholeMultiple(spacing, std::pow(10, std::floor(std::log10(spacing)) - 1));
    if (spacingIsRound && spacing >= finestStepPixels * pixel)
        return spacing;
    for (double step = finest; step <= coarsestStepPixels * pixel; step = niceCeiling(1.5 * step))
        if (isWholeMultiple(step, spacing))
            return step;
    return finest;
}

} // namespace

SnapAxis::SnapAxis(double pixel, double spacing, std::vector<double> sides)
    : step_(roundStep(pixel, spacing)), reach_(sideReachPixels * pixel),
      coarseSpacing_(spacing >= coarsestStepPixels * pixel ? spacing : 0), sides_(std::move(sides)) {
    reach_ = std::min(reach_, 0.7 * step_); // The round place next to a side must stay within reach too.
}

SnapAxis::SnapAxis(double pixel) : step_(std::pow(10, std::floor(std::log10(pixel)))) {}

double SnapAxis::rounded(double position) const {
    return tidySum(std::round(position / step_) * step_, 0);
}

std::optional<double> SnapAxis::sideNear(double position) const {
    const auto distance = [position](double side) { return std::abs(side - position); };
    const auto nearest = std::ranges::min_element(sides_, {}, distance);
    if (nearest != sides_.end() && distance(*nearest) <= reach_)
        return *nearest;
    if (coarseSpacing_ == 0)
        return std::nullopt;
    const double meshLine = tidySum(std::round(position / coarseSpacing_) * coarseSpacing_, 0);
    return distance(meshLine) <= reach_ ? std::optional(meshLine) : std::nullopt;
}

double SnapAxis::snapped(double position) const {
    return sideNear(position).value_or(rounded(position));
}

double SnapAxis::snappedShift(double low, double high, double shift) const {
    if (std::abs(shift) < std::min(reach_, step_ / 2)) // A drag along the other axis leaves this one alone.
        return 0;
    if (const std::optional<double> side = sideNear(high + shift); side && !sideNear(low + shift))
        return *side - high;
    return snapped(low + shift) - low;
}

Snapper::Snapper(SnapAxis x, SnapAxis y, std::optional<Region> limits)
    : x_(std::move(x)), y_(std::move(y)), limits_(limits) {}

Snapper Snapper::onPlate(const PlateSettings& plate, QSizeF pixel, std::optional<std::size_t> moving) {
    const PlateGrid grid = gridOf(plate);
    std::vector<double> xs{0, grid.width};
    std::vector<double> ys{0, grid.height};
    for (std::size_t index = 0; index < plate.shapes.size(); ++index) {
        const DrawnShape& shape = plate.shapes[index];
        if (index == moving || shape.form == DrawnShape::Form::Brush)
            continue;
        for (const QPointF point : shape.points) {
            xs.push_back(point.x());
            ys.push_back(point.y());
            if (shape.form == DrawnShape::Form::Circle)
                for (const double reach : {-shape.radius, shape.radius}) {
                    xs.push_back(tidySum(point.x(), reach));
                    ys.push_back(tidySum(point.y(), reach));
                }
        }
    }
    return {
        {pixel.width(), grid.dx(), std::move(xs)}, {pixel.height(), grid.dy(), std::move(ys)}, grid.domain()};
}

Snapper Snapper::toPixels(QSizeF pixel) {
    return {SnapAxis(pixel.width()), SnapAxis(pixel.height()), std::nullopt};
}

QPointF Snapper::snapped(QPointF place) const {
    const QPointF near(x_.snapped(place.x()), y_.snapped(place.y()));
    if (!limits_)
        return near;
    return {std::clamp(near.x(), limits_->left, limits_->right),
            std::clamp(near.y(), limits_->bottom, limits_->top)};
}

/// A circle is placed by its centre, and any other shape by its sides.
QPointF Snapper::snappedShift(const DrawnShape& shape, QPointF shift) const {
    const QPointF centre = shape.points.front();
    const Region held = shape.form == DrawnShape::Form::Circle
                            ? Region{centre.x(), centre.x(), centre.y(), centre.y()}
                            : boundsOf(shape);
    return {x_.snappedShift(held.left, held.right, shift.x()),
            y_.snappedShift(held.bottom, held.top, shift.y())};
}

double Snapper::roundedRadius(double radius) const {
    return (x_.step() < y_.step() ? x_ : y_).rounded(radius);
}

} // namespace warpfield
