#include "engine/core/frame.h"

#include <cmath>

namespace warpfield {

bool Overlay::empty() const {
    return mesh.empty() && outline.empty() && fixed.empty() && insulating.empty() && sources.empty() &&
           materials.empty() && fluids.empty() && !hottest && !coldest && arrows.empty() && probes.empty() &&
           !profile && numbers.empty() && stencil.empty();
}

double niceCeiling(double value) {
    if (!(value > 0))
        return 1;
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0})
        if (value <= step * power * (1 + 1e-9))
            return step * power;
    return 10 * power;
}

} // namespace warpfield
