#include "engine/simulations/enclosure/sites.h"

#include <cmath>

namespace warpfield {

Gathered Sites::gathered(std::span<const rays::Estimate> estimates, std::size_t first,
                         std::size_t copies) const {
    const double share = 1 / static_cast<double>(copies);
    Gathered sum;
    double excessVariance = 0;
    double absorbedVariance = 0;
    for (std::size_t start = first; start < emitters.size(); start += size()) {
        sum.reference += emitters[start].power;
        for (const rays::Estimate& estimate : estimates.subspan(start, copies)) {
            const double mean = share * (estimate.rays > 0 ? estimate.mean : std::nan(""));
            const double variance = share * share * estimate.error * estimate.error;
            sum.excess.value += mean;
            sum.absorbed.value += absorption[start] * mean;
            excessVariance += variance;
            absorbedVariance += absorption[start] * absorption[start] * variance;
        }
    }
    sum.excess.error = std::sqrt(excessVariance);
    sum.absorbed.error = std::sqrt(absorbedVariance);
    return sum;
}

Sites Sites::chosen(std::span<const std::size_t> sites) const {
    Sites some;
    for (const std::size_t site : sites)
        some.gas.push_back(gas[site]);
    for (std::size_t start = 0; start < emitters.size(); start += size())
        for (const std::size_t site : sites) {
            some.emitters.push_back(emitters[start + site]);
            some.absorption.push_back(absorption[start + site]);
        }
    return some;
}

} // namespace warpfield
