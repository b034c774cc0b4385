// What the edges and shapes do at one moment: the values of held points, and the exchange at surfaces.
//
// Formulas are evaluated here, on the host. These points are few, so a solver takes them as lists.
#pragma once

#include "kernels/conduction/equations.h"
#include "kernels/conduction/volumes.h"

#include <span>

namespace warpfield::conduction {

constexpr double stefanBoltzmann = 5.670374419e-8; ///< W/(m²·K⁴).

class Boundaries {
public:
    explicit Boundaries(const Volumes& volumes);

    /// Evaluates what varies in time, and refuses a value that cannot be. Returns whether there is any such.
    bool moveTo(double time);

    /// Those that touch the solid come first.
    [[nodiscard]] const std::vector<HeldPoint>& held() const { return held_; }
    [[nodiscard]] int heldInContact() const { return heldInContact_; }
    [[nodiscard]] const std::vector<SurfacePoint>& surface() const { return surface_; }
    [[nodiscard]] bool radiates() const { return radiates_; }

    /// A temperature from which Newton's method can start: about as hot as a radiating surface can get, if
    /// so many watts arise inside the solid. From below, its first step would overshoot by far.
    [[nodiscard]] double radiatingTemperature(double generated) const;

    /// The heat that leaves the solid through each boundary, from what ReadBoundaries has listed.
    [[nodiscard]] std::vector<double> heatFlows(std::span<const double> readings) const;

private:
    void evaluate(double time, bool onlyVarying);
    [[nodiscard]] Exchange exchangeAt(const Face& face, double time) const;

    const Volumes& volumes_;
    std::vector<HeldPoint> held_;
    int heldInContact_ = 0;
    std::vector<SurfacePoint> surface_;
    std::vector<Exchange> exchanges_; ///< Of each face.
    std::vector<int> surfaceIndices_; ///< Likewise, the place of its point in `surface_`.
    bool radiates_ = false;
    bool heldVary_ = false;
    bool surfaceVaries_ = false;
};

} // namespace warpfield::conduction
