// Solves a problem again with half the spacing, and tells how much each answer moved.
#pragma once

#include "engine/run/session.h"

namespace warpfield {

struct Refinement {
    struct Answer {
        QString name; ///< As a study's column has it, such as "heat_flow_top".
        QString unit;
        double coarse = 0;
        double fine = 0;
        /// What the change is measured against, so that an answer near zero does not seem to move wildly.
        double scale = 0;

        [[nodiscard]] double change() const { return fine - coarse; }
        /// Of the scale, without a sign. NaN if there is nothing to measure against.
        [[nodiscard]] double share() const;
    };

    std::vector<int> coarseSides; ///< The points along each axis.
    std::vector<int> fineSides;
    std::vector<Answer> answers{};
    std::vector<Warning> warnings{}; ///< Those of the finer run, and any about the comparison.
};

/// Refuses a kind of scene that has no spacing to halve, and finer settings that have an obstacle.
Settings withHalfSpacing(Settings settings);

/// The heat flows, the stored heat, the hottest and coldest temperatures, and the probes. A heat flow is
/// measured against the largest one, a temperature against the range of all in the run, and the stored heat
/// against itself or against what the largest flow carries in the run's time, whichever is more.
std::vector<Refinement::Answer> compareAnswers(const Results& coarse, const Results& fine);

/// Runs the finer problem. `coarse` has ended, and `results` are its own; their probes are asked for again.
/// Throws a RunError if either run has no answer.
Refinement refine(const Session& coarse, const Results& results, const Progress& progress = {});
/// Runs both problems from their start, with the scene's own probes.
Refinement refine(const Settings& settings, const Progress& progress = {});

} // namespace warpfield
