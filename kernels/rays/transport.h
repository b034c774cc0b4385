// The physics of radiation in a grey gas. The CPU and the GPU both get it from here, and from flight.h.
//
// A ray runs backwards, from where the radiation is wanted to where it came from. It starts with weight 1.
// Whatever would absorb a part of the ray, gas or wall, emits that same part, so the ray gathers
//
//     Σ (weight lost there) · (σT⁴ there − σT⁴ at its start).
//
// The weights add up to 1, so an enclosure at one temperature gives exactly zero, with no noise.
// This is reverse, or backward, Monte Carlo with energy partitioning, as Modest describes it.
//
// What has no temperature of its own takes no weight. A gas in equilibrium, or a wall of given flux, sends on
// all that it absorbs, so it only turns the ray, and adds its source of heat to the sum.
#pragma once

#include "kernels/rays/emission.h"
#include "kernels/rays/flight.h"

namespace warpfield::rays {

/// Casts the rays of one sequence, one after another. A ray is a series of straight flights:
///
///     while (sequence.takeOff())
///         while (sequence.fly()) {}
template <typename Real, typename Random>
class RaySequence {
public:
    /// Casts rays [firstRay, endRay) of the sequence, and adds what they gather to `tally`.
    WARPFIELD_HD RaySequence(const Records& records, const Emitter& emitter, Random random, Sampling sampling,
                             std::uint64_t firstRay, std::uint64_t endRay, double tally)
        : records_(records), emitter_(emitter), random_(random), sampling_(sampling), ray_(firstRay - 1),
          endRay_(endRay), tally_(tally) {}

    /// Deals with what stopped the last flight, and begins the next. Returns false when no ray is left.
    WARPFIELD_HD bool takeOff() {
        if (stop_ != Stop::Ended)
            stop_ = flight_.whyStopped();
        for (;;) {
            const int face = stop_ == Stop::Wall ? ~flight_.walk.next() : -1;
            if (face >= 0)
                meet(records_.faces[face]);
            Draw draw{};
            if (!goesOn(face, draw)) {
                if (!nextRay())
                    return false;
                draw = random_.draw(ray_, draws_++);
            }
            // A faint ray that has survived the roulette flies straight on.
            if (stop_ == Stop::Faint || launch(face, draw))
                return true;
        }
    }

    /// Crosses one cell. Returns false if the flight stops there.
    WARPFIELD_HD bool fly() { return crossNextCell(records_, flight_); }

    // The two halves of fly(), for callers that fetch the next cell in between.
    WARPFIELD_HD void findExit(const Cell& cell) { flight_.walk.findExit(records_, cell); }

    template <bool AllPlain = false>
    WARPFIELD_HD bool cross(const Cell& cell) {
        return flight_.template cross<AllPlain>(records_, cell);
    }

    /// For callers that fly it by other means.
    [[nodiscard]] Flight<Real>& flight() { return flight_; }
    [[nodiscard]] WARPFIELD_HD const Walk<Real>& walk() const { return flight_.walk; }
    [[nodiscard]] WARPFIELD_HD double tally() const { return tally_; }
    [[nodiscard]] WARPFIELD_HD int lost() const { return lost_; }
    [[nodiscard]] WARPFIELD_HD const Random& random() const { return random_; }
    /// Where the ray is: at the start of its flight, or where the flight stopped.
    [[nodiscard]] WARPFIELD_HD Vector<Real> position() const {
        return flight_.walk.position(flight_.scatteringLeft < 0 ? -flight_.scatteringLeft : 0);
    }

    /// All that changes while the rays fly, for callers that break off and carry on later.
    struct State {
        Random random;
        std::uint64_t ray;
        double tally;
        int lost;
        std::uint32_t draws;
        Stop stop;
        Flight<Real> flight;
    };
    [[nodiscard]] WARPFIELD_HD State state() const {
        return {random_, ray_, tally_, lost_, draws_, stop_, flight_};
    }
    WARPFIELD_HD void restore(const State& state) {
        random_ = state.random;
        ray_ = state.ray;
        tally_ = state.tally;
        lost_ = state.lost;
        draws_ = state.draws;
        stop_ = state.stop;
        flight_ = state.flight;
    }

private:
    static constexpr std::uint32_t mostDraws = 100'000; ///< A ray that turns more often is given up as lost.
    static constexpr std::uint32_t manyDraws = 1024;    ///< From here on a ray plays roulette at mirrors too.

    WARPFIELD_HD void meet(const WallFace& face) {
        flight_.gathered = mulAdd(flight_.weight, static_cast<Real>(face.source), flight_.gathered);
        flight_.gather(face.emissivity, face.power);
    }

    /// Whether the ray lives on. If so, `draw` holds the random numbers of its next flight.
    WARPFIELD_HD bool goesOn(int face, Draw& draw) {
        if (stop_ == Stop::Ended || flight_.weight <= 0)
            return false;
        if (stop_ == Stop::Lost || draws_ > mostDraws) {
            ++lost_;
            return false;
        }
        draw = random_.draw(ray_, draws_++);
        // A ray that grazes between mirrors could go on for very long. Each time that its turns have doubled,
        // half of such rays end, and the others count twice.
        if (draws_ >= manyDraws && (draws_ & (draws_ - 1)) == 0 && face >= 0 &&
            records_.faces[face].isMirror) {
            flight_.weight *= 2;
            if (uniform<Real>(draw[0]) < Real(0.5))
                return false;
        }
        if (flight_.weight >= faintWeight)
            return true;
        // Russian roulette (see Arvo and Kirk 1990): the survivors carry the weight of those that end, so the
        // mean is unchanged.
        const bool survives = uniform<Real>(draw[3]) * 2 * faintWeight < flight_.weight;
        flight_.weight = 2 * faintWeight;
        return survives;
    }

    WARPFIELD_HD bool nextRay() {
        tally_ += flight_.gathered;
        flight_.gathered = 0;
        flight_.weight = 1;
        draws_ = 0;
        stop_ = Stop::Ended;
        return ++ray_ < endRay_;
    }

    WARPFIELD_HD bool launch(int face, Draw draw) {
        const Real scatteringDepth = -std::log(uniform<Real>(draw[2]));
        const bool isNew = stop_ == Stop::Ended;
        Place<Real> place;
        if (isNew) {
            const std::uint32_t spare = draw[3];
            draw = sampling_ == Sampling::Lattice ? latticePoint(ray_, random_.shift())
                                                  : random_.draw(ray_, draws_++);
            place = drawPlace<Real>(emitter_, draw, spare);
            face = emitter_.face;
        } else {
            place = stop_ == Stop::Wall ? flight_.walk.exitPlace()
                                        : flight_.walk.placeBeforeExit(records_, -flight_.scatteringLeft);
        }
        Vector<Real> direction = drawDirection<Real>(records_, face, draw);
        if (stop_ == Stop::Wall)
            passOrMirror(records_.faces[face], place, direction);

        flight_.scatteringLeft = scatteringDepth;
        flight_.cellsLeft = records_.cellCount;
        stop_ = Stop::Lost; // Unless it gets into the air.
        const bool started = flight_.walk.start(records_, place, direction);
        if (isNew && emitter_.extent == Emitter::Extent::Cell)
            takeLocalPower(place.cell);
        return started;
    }

    /// Changes a diffuse reflection into what a mirror or a floating sheet does in its place.
    WARPFIELD_HD void passOrMirror(const WallFace& face, Place<Real>& place, Vector<Real>& direction) {
        if (face.isMirror) {
            direction = mirrored(flight_.walk.direction(), face);
        } else if (face.crossing > 0 && uniform<Real>(random_.draw(ray_, draws_++)[0]) < face.crossing) {
            place = placeBeyond(place, face);
            direction = Real(-1) * direction;
        }
    }

    /// A ray that starts anywhere in a cell tallies its differences from the power at its very start.
    WARPFIELD_HD void takeLocalPower(int cell) {
        const Emission emission = records_.cells[cell].emission;
        if (emission == Emission::Interpolated)
            flight_.localPower = flight_.walk.power();
        if (emission == Emission::Sloped)
            flight_.localPower = flight_.slopedPower(records_, cell, 0);
    }

    const Records& records_;
    const Emitter& emitter_;
    Random random_;
    Sampling sampling_;
    std::uint64_t ray_;
    std::uint64_t endRay_;
    double tally_; ///< Summed in the order of the rays, so that its bits depend on nothing else.
    int lost_ = 0;
    std::uint32_t draws_ = 0;
    Stop stop_ = Stop::Ended; ///< What the next take-off must deal with.
    Flight<Real> flight_{.localPower = emitter_.power};
};

} // namespace warpfield::rays
