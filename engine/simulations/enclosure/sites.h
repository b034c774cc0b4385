// The places at which results are wanted. Each has an emitter for each grey gas.
#pragma once

#include "engine/simulations/enclosure/gas/spectrum.h"
#include "kernels/rays/tallies.h"

#include <span>

namespace warpfield {

/// The error is one standard error.
struct Uncertain {
    double value = 0;
    double error = 0;
};

/// What the rays of a site have brought back, summed over the grey gases. NaN before its first ray.
struct Gathered {
    double reference = 0; ///< The σT⁴ from which the rays count.
    Uncertain excess;     ///< The mean σT⁴ that they saw, less the reference, in W/m².
    Uncertain absorbed;   ///< The same with each grey gas times its absorption, in W/m³.
};

struct Sites {
    std::vector<GasState> gas; ///< At each site. It is of no account on a wall.
    /// Those of all sites for the first grey gas, then for the second, and so on. A processor then has one
    /// copy of the mesh in its caches at a time.
    std::vector<rays::Emitter> emitters;
    std::vector<double> absorption; ///< At each emitter, in 1/m.

    [[nodiscard]] std::size_t size() const { return gas.size(); }
    /// The mean over `copies` sites in a row, which all lie at one place.
    [[nodiscard]] Gathered gathered(std::span<const rays::Estimate> estimates, std::size_t first,
                                    std::size_t copies = 1) const;
    /// These sites, in this order. One may be named many times.
    [[nodiscard]] Sites chosen(std::span<const std::size_t> sites) const;
};

} // namespace warpfield
