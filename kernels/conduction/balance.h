// The balance of heat: what arises in the solid either leaves through a boundary or is stored.
//
// Each term is taken from its own law, so what remains shows how well the equations have been solved.
#pragma once

#include "kernels/conduction/problem.h"
#include "kernels/conduction/stages.h"

#include <numeric>
#include <vector>

namespace warpfield::conduction {

/// In watts and joules, for each metre of depth if the plate is plane.
struct Balance {
    std::vector<double> heatFlows; ///< Out of the solid, through each of Problem::boundaries.
    double generated = 0;
    double storing = 0; ///< The rate at which `content` grows.
    double content = 0; ///< The heat that the solid holds, above a temperature of 0.

    [[nodiscard]] double remainder() const {
        return generated - storing - std::accumulate(heatFlows.begin(), heatFlows.end(), 0.0);
    }
};

struct VolumeTerms {
    double generated, storing, content;

    WARPFIELD_HD void operator+=(const VolumeTerms& other) {
        *this = {generated + other.generated, storing + other.storing, content + other.content};
    }
};

struct VolumeTermsAt {
    Grid<float> source;
    Storage storage;
    Grid<double> u;

    WARPFIELD_HD VolumeTerms operator()(int i, int j) const {
        if (storage.capacity.points == nullptr)
            return {source(i, j), 0, 0};
        return {source(i, j), storage.capacity(i, j) * storage.rate(i, j), storage.capacity(i, j) * u(i, j)};
    }
};

constexpr int corners = 4;

WARPFIELD_HD Point cornerOf(int corner, int nx, int ny) {
    return {corner % 2 * (nx - 1), corner / 2 * (ny - 1)};
}

/// Lists what Boundaries::heatFlows needs: the temperature of each surface point; the heat that each held
/// point in contact has to spare before its faces are counted; and the part of that which reaches each corner
/// of the plate sideways, and so belongs to the left or the right edge if that is held too.
struct ReadBoundaries {
    Equations equations;
    VolumeTermsAt terms;
    const SurfacePoint* surface;
    int surfaceCount;
    const HeldPoint* held;
    int heldCount;
    double* readings;

    WARPFIELD_HD void operator()(int index, int /*unused*/) const {
        if (index < surfaceCount) {
            readings[index] = terms.u(surface[index].i, surface[index].j);
            return;
        }
        if (index >= surfaceCount + heldCount) {
            const Point at = cornerOf(index - surfaceCount - heldCount, terms.u.nx, terms.u.ny);
            const int beside = at.i == 0 ? 1 : at.i - 1;
            const double link = equations.east(at.i == 0 ? 0 : beside, at.j);
            const VolumeTerms own = terms(at.i, at.j);
            readings[index] =
                link * (terms.u(beside, at.j) - terms.u(at.i, at.j)) + (own.generated - own.storing) / 2;
            return;
        }
        const HeldPoint& point = held[index - surfaceCount];
        const VolumeTerms own = terms(point.i, point.j);
        readings[index] = equations.conducted(terms.u, point.i, point.j) + own.generated - own.storing;
    }
};

} // namespace warpfield::conduction
