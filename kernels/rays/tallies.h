// What a launch does for one sequence or one emitter. The CPU and the GPU only arrange the calls.
#pragma once

#include "kernels/rays/sight.h"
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
    /// Above 0, a launch on a GPU pauses after so many seconds, and further ones finish its rays.
    double pauseAfter = 0;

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
        countLost(rays);
    }

    /// Whether an emitter has lines of sight as well as rays.
    [[nodiscard]] WARPFIELD_HD bool looksAtWalls(int emitter) const {
        return wallHits != nullptr && emitters[emitter].extent == Emitter::Extent::Face;
    }

    template <typename Real>
    WARPFIELD_HD SightSequence<Real> openSights(const Batch& batch, int emitter, int sequence) const {
        const int from = records.faces[emitters[emitter].face].wall;
        const std::int64_t before = estimates[emitter].rays;
        return SightSequence<Real>(
            records, emitters[emitter], Philox(~seed, partition.globalSequence(emitter, sequence)), sampling,
            raysOfSequence(before, sequence), raysOfSequence(batch.raysAfterLaunch(before), sequence),
            &wallHits[from * walls * sequencesPerEmitter + sequence]);
    }

    WARPFIELD_HD void countLost(const auto& sequence) const {
        if (sequence.lost() != 0)
            addAtomically(*lost, sequence.lost());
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
