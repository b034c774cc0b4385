// Runs the programs of bench/, which give hypre a problem on several MPI ranks.
#pragma once

#include "engine/bench/measurement.h"

#include <QStringList>

namespace warpfield {

/// One solve from start to tolerance, by us or by hypre.
struct TimedSolve {
    double setUpSeconds = 0;
    double seconds = 0;
    double cycles = 0;
    double error = 0;
    QString name;

    [[nodiscard]] double totalSeconds() const { return setUpSeconds + seconds; }
};

/// One for each of the settings that `program` tries. None if it has not been built.
std::vector<TimedSolve> runHypre(const QString& program, int ranks, const QStringList& arguments);

/// Adds the times and the iterations of `solve`. With a `peer`, each time has its ratio to that one's.
void addTimedSolve(Benchmark& benchmark, const TimedSolve& solve, const std::optional<TimedSolve>& peer);

} // namespace warpfield
