#include "engine/bench/hypre_peer.h"

#include "kernels/error.h"

#include <QFileInfo>
#include <QProcess>

namespace warpfield {

std::vector<TimedSolve> runHypre(const QString& program, int ranks, const QStringList& arguments) {
    const QString path = QFileInfo("/proc/self/exe").canonicalPath() + '/' + program;
    if (!QFileInfo::exists(path))
        return {};
    QProcess mpi;
    mpi.start("mpirun", QStringList{"--allow-run-as-root", "--use-hwthread-cpus", "--bind-to", "none", "-n",
                                    QString::number(ranks), path} +
                            arguments);
    if (!mpi.waitForFinished(-1) || mpi.exitCode() != 0)
        throw RunError("mpirun could not run hypre: " + mpi.readAllStandardError().trimmed().toStdString());
    std::vector<TimedSolve> solves;
    while (mpi.canReadLine()) {
        const QStringList words = QString(mpi.readLine()).simplified().split(' ');
        const auto number = [&](int index) { return words.value(index).toDouble(); };
        solves.push_back({number(0), number(1), number(2), number(3), words.mid(4).join(' ')});
    }
    return solves;
}

void addTimedSolve(Benchmark& benchmark, const TimedSolve& solve, const std::optional<TimedSolve>& peer) {
    const auto time = [&](const char* what, const auto& secondsOf) {
        const double seconds = std::invoke(secondsOf, solve);
        benchmark.measurements.push_back(
            {solve.name + what, seconds * 1e3, "ms",
             peer ? std::optional(std::invoke(secondsOf, *peer) / seconds) : std::nullopt});
    };
    time(": solve", &TimedSolve::seconds);
    time(": with set-up", &TimedSolve::totalSeconds);
    benchmark.measurements.push_back({solve.name + ": iterations", solve.cycles, ""});
}

} // namespace warpfield
