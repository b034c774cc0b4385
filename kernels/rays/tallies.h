// What a launch does for one sequence or one emitter. The CPU and the GPU only arrange the calls.
#pragma once

#include "kernels/rays/transport.h"

namespace warpfield::rays {

/// The mean of what an emitter's rays have gathered, in W/m², and its standard error.
struct Estimate {
    double mean = 0;
    double error = std::numeric_limits<double>::quiet_NaN();
    std::int64_t rays = 0; ///< Kept on the device, so that one graph can be replayed for batch after batch.
};

/// In a round, each sequence of an emitter casts one ray.
struct Batch {
    int firstEmitter = 0;
    int endEmitter = 0;
    int rounds = 1; ///< In each launch.
    int launches = 1;
    std::int64_t mostRays = 0; ///< For one emitter. It may cut the last round short.

    [[nodiscard]] WARPFIELD_HD std::int64_t raysAfterLaunch(std::int64_t before) const {
        return std::min((before / sequencesPerEmitter + rounds) * sequencesPerEmitter, mostRays);
    }
    bool operator==(const Batch&) const = default;
};

/// The sequences take turns, so this is how many of an emitter's first `rays` rays fall to one of them.
WARPFIELD_HD std::int64_t raysOfSequence(std::int64_t rays, int sequence) {
    return (rays + sequencesPerEmitter - 1 - sequence) / sequencesPerEmitter;
}

/// The standard error of a mean over `rays` rays, from the scatter of `sequences` independent sums: `squares`
/// adds up the squares of their distances from their shares of the total.
WARPFIELD_HD double standardError(double squares, double sequences, double rays) {
    return std::sqrt(squares * sequences / (sequences - 1)) / rays;
}

/// What a ray from this face adds to the wall hits: its share of the area, in fixed point.
WARPFIELD_HD unsigned long long hitWeight(const WallFace& from) {
    return static_cast<unsigned long long>(from.share * (1 << 20) + 1);
}

/// The first wall face along a line of sight, which goes on through mirrors. −1 if it reaches none.
template <typename Real>
WARPFIELD_HD int faceInSight(const Records& records, Place<Real> place, Vector<Real> direction) {
    constexpr int mostMirrors = 100'000;
    Walk<Real> walk;
    for (int mirrors = 0; mirrors < mostMirrors && walk.start(records, place, direction); ++mirrors) {
        for (int left = records.cellCount; left > 0 && walk.next() >= 0; --left)
            walk.findExit(records, loadWhole(records.cells[walk.next()]));
        if (walk.next() >= 0)
            break;
        const WallFace& face = records.faces[~walk.next()];
        if (!face.isMirror)
            return ~walk.next();
        place = walk.exitPlace();
        direction = mirrored(direction, face);
    }
    return -1;
}

/// A cyclic partition of a run's emitters: one caster has every `stride`-th, from `first`.
struct Partition {
    int first = 0;
    int stride = 1;

    /// The place of a sequence among those of the whole run, which decides its random numbers.
    [[nodiscard]] WARPFIELD_HD std::uint32_t globalSequence(int emitter, int sequence) const {
        return (first + emitter * stride) * sequencesPerEmitter + sequence;
    }
};

/// Everything that a launch reads and writes, as pointers into the memory of the processor that runs it.
struct Workspace {
    Records records;
    const Emitter* emitters = nullptr;
    std::uint64_t seed = 0;
    Sampling sampling = Sampling::Lattice;
    int walls = 0;
    Partition partition;

    double* tallies = nullptr;          ///< One a sequence.
    Mrg32k3a* states = nullptr;         ///< One a sequence, or null with Philox.
    Estimate* estimates = nullptr;      ///< One an emitter.
    unsigned long long* lost = nullptr; ///< One in all.
    /// The rays from each wall that hit each other, weighted by area: [from wall][to wall][sequence], in
    /// fixed point. Null unless view factors are wanted.
    unsigned long long* wallHits = nullptr;

    template <typename Real, typename Random>
    WARPFIELD_HD RaySequence<Real, Random> open(const Batch& batch, int emitter, int sequence) const {
        const std::uint32_t index = emitter * sequencesPerEmitter + sequence;
        const std::int64_t before = estimates[emitter].rays;
        return RaySequence<Real, Random>(
            records, emitters[emitter], generator<Random>(index, partition.globalSequence(emitter, sequence)),
            sampling, raysOfSequence(before, sequence),
            raysOfSequence(batch.raysAfterLaunch(before), sequence), tallies[index]);
    }

    template <typename Real, typename Random>
    WARPFIELD_HD void close(const RaySequence<Real, Random>& rays, int emitter, int sequence) const {
        const std::uint32_t index = emitter * sequencesPerEmitter + sequence;
        tallies[index] = rays.tally();
        if constexpr (std::is_same_v<Random, Mrg32k3a>)
            states[index] = rays.random();
        if (rays.lost() != 0)
            addAtomically(*lost, rays.lost());
    }

    /// View factors ignore the gas, so they take rays of their own, which end at the first wall.
    template <typename Real>
    WARPFIELD_HD void countWallHits(const Batch& batch, int emitter, int sequence) const {
        const Emitter& source = emitters[emitter];
        if (source.extent != Emitter::Extent::Face)
            return;
        const WallFace& from = records.faces[source.face];
        const Philox random(~seed, partition.globalSequence(emitter, sequence));
        const std::int64_t before = estimates[emitter].rays;
        for (auto ray = raysOfSequence(before, sequence);
             ray < raysOfSequence(batch.raysAfterLaunch(before), sequence); ++ray) {
            const Draw draw =
                sampling == Sampling::Lattice ? latticePoint(ray, random.shift()) : random.draw(ray, 0);
            const int face = faceInSight(records, drawPlace<Real>(source, draw, 0),
                                         drawDirection<Real>(records, source.face, draw));
            if (face < 0) {
                addAtomically(*lost, 1);
                continue;
            }
            const int pair = from.wall * walls + records.faces[face].wall;
            addAtomically(wallHits[pair * sequencesPerEmitter + sequence], hitWeight(from));
        }
    }

    /// Ends a launch for one emitter. Its sequences are independent, so their scatter gives the error.
    WARPFIELD_HD void summarise(const Batch& batch, int emitter) const {
        const std::int64_t rays = batch.raysAfterLaunch(estimates[emitter].rays);
        const double* sums = tallies + static_cast<std::size_t>(emitter) * sequencesPerEmitter;
        double total = 0;
        for (int sequence = 0; sequence < sequencesPerEmitter; ++sequence)
            total += sums[sequence];
        const double mean = total / static_cast<double>(rays);
        double squares = 0;
        for (int sequence = 0; sequence < sequencesPerEmitter; ++sequence) {
            const double deviation =
                sums[sequence] - mean * static_cast<double>(raysOfSequence(rays, sequence));
            squares += deviation * deviation;
        }
        const auto used = static_cast<double>(rays < sequencesPerEmitter ? rays : sequencesPerEmitter);
        estimates[emitter] = {mean, standardError(squares, used, static_cast<double>(rays)), rays};
    }

    /// MRG32k3a carries on from the state saved at `index`. Philox needs only the sequence's global number.
    template <typename Random>
    [[nodiscard]] WARPFIELD_HD Random generator(std::uint32_t index, std::uint32_t globalSequence) const {
        if constexpr (std::is_same_v<Random, Mrg32k3a>)
            return states[index];
        else
            return Philox(seed, globalSequence);
    }
};

} // namespace warpfield::rays
