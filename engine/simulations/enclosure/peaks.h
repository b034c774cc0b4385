// The peak flux of each wall.
//
// The largest of many noisy values lies too high, by two or three error bars on an even wall. So the
// likeliest faces compete with further rays, half of them dropping out in each round (the sequential halving
// of Karnin, Koren and Somekh 2013), and the winner's flux is then measured anew, by rays that had no say in
// choosing it.
#pragma once

#include "engine/simulations/enclosure/findings.h"
#include "engine/simulations/enclosure/side_caster.h"

namespace warpfield {

struct WallPeak {
    Uncertain flux; ///< The mean net flux of the face on which it is greatest in size, with its sign.
    rays::Point at; ///< The centre of that face. NaN for a mirror.
    int face = -1;
};

/// `raysEach` is what each emitter of the run has had. With 0 it casts none, and takes the largest values as
/// they are.
std::vector<WallPeak> wallPeaks(const Findings& found, const SideCaster& caster, qint64 raysEach,
                                const Progress& progress);

} // namespace warpfield
