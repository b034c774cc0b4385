// What is shown of a plate beside its colours: outlines, probes, a profile, arrows and numbers.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/posed_plate.h"

namespace warpfield {

inline constexpr std::size_t mostProbes = 8;

/// A plate as it stands.
struct PlateState {
    const PlateSettings& settings;
    const PosedPlate& plate;
    qint64 iterations = 0;
    double seconds = 0;
    double time = 0;
};

/// Lives as long as one run.
class Inspector {
public:
    /// Called for a steady plate at the start, and whenever the norms have been taken and the field is at
    /// hand.
    void record(const PlateState& state);
    /// Adds to a heatmap whose picture has been drawn.
    void draw(const PlateState& state, const Viewport& viewport, Heatmap& heatmap) const;
    void describe(const PlateState& state, Frame& frame) const;

private:
    struct Trace {
        QPointF at;
        Thinned values{512};
    };

    /// The borders change far less often than the field.
    struct Drawn {
        std::shared_ptr<const FixedCells> fixed;
        std::vector<DrawnShape> shapes;
        bool general = false;
        Region covers;
        QSize samples;
        Overlay borders;
    };

    const Drawn& drawn(const PlateState& state, const Heatmap& heatmap) const;
    [[nodiscard]] Plot probePlot(const PlateState& state) const;

    std::vector<Trace> traces_;
    mutable Drawn drawn_;
};

} // namespace warpfield
