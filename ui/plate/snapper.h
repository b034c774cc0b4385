// Takes a place under the mouse to the one that was probably meant.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/settings.h"

namespace warpfield {

/// Snapping along one axis.
class SnapAxis {
public:
    /// `pixel` is the length that one pixel shows, and `spacing` the mesh's. `sides` attract what comes near.
    SnapAxis(double pixel, double spacing, std::vector<double> sides);
    /// It only rounds to what a pixel can tell apart, so that a saved scene stays readable.
    explicit SnapAxis(double pixel);

    /// Between neighbouring round places.
    [[nodiscard]] double step() const { return step_; }
    [[nodiscard]] double rounded(double position) const;
    /// The nearest side or coarse mesh line if one is within reach, or else the nearest round place.
    [[nodiscard]] double snapped(double position) const;
    /// The shift near `shift` that takes `low` or `high` to a side, or else `low` to a round place.
    [[nodiscard]] double snappedShift(double low, double high, double shift) const;

private:
    [[nodiscard]] std::optional<double> sideNear(double position) const;

    double step_;
    double reach_ = 0;
    double coarseSpacing_ = 0; ///< Of mesh lines that lie far enough apart to attract as sides do.
    std::vector<double> sides_;
};

class Snapper {
public:
    /// `pixel` is what one pixel shows of the plate. The shape at `moving` attracts nothing.
    static Snapper onPlate(const PlateSettings& plate, QSizeF pixel, std::optional<std::size_t> moving = {});
    /// For when snapping is off.
    static Snapper toPixels(QSizeF pixel);

    /// With snapping, a place beyond the plate is taken to its edge.
    [[nodiscard]] QPointF snapped(QPointF place) const;
    [[nodiscard]] QPointF snappedShift(const DrawnShape& shape, QPointF shift) const;
    [[nodiscard]] double roundedRadius(double radius) const;
    [[nodiscard]] QPointF step() const { return {x_.step(), y_.step()}; }

private:
    Snapper(SnapAxis x, SnapAxis y, std::optional<Region> limits);

    SnapAxis x_;
    SnapAxis y_;
    std::optional<Region> limits_;
};

} // namespace warpfield
