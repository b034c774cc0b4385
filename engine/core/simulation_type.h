// A kind of scene describes itself. Generic code asks what a kind offers, never which kind it is.
#pragma once

#include "engine/core/parameters.h"
#include "engine/core/simulation.h"
#include "kernels/card.h"
#include "kernels/progress.h"
#include "kernels/rays/communicator.h"

#include <map>
#include <memory>
#include <set>

namespace warpfield {

/// What a simulation is made from.
struct Start {
    const Settings& settings;
    Processor processor;
    const Progress& progress;
    const Simulation* predecessor = nullptr;   ///< The run that it replaces, whose set-up it may share.
    const rays::Communicator* ranks = nullptr; ///< The MPI ranks that it leads, if its kind can.
};

/// How the lab and the lessons treat a scene.
struct LabPresets {
    /// The settings that decide how long a step takes.
    QStringList speedKeys{"precision", "block", "launch"};
    bool speedDependsOnScene = false;          ///< So does all the rest of the problem.
    QString raceKey = "launch";                ///< The setting that a race offers first.
    QString blocks = "32 64 128 256 512 1024"; ///< The block shapes that make a difference.
    QString blockRecording = "blocks";         ///< The recorded study of blocks that comes nearest.
    /// A recorded scene that has the same kernel, whatever the size and the launch mode.
    QString recordedTwin{};
    QStringList barName{"a step"}; ///< What tells its recorded bar from others, beside how it is executed.
    std::optional<int> timelineSide{}; ///< Of the square plate whose timeline stands for it.
};

/// The side effect of a GPU kernel that the CPU plays a thread at a time.
inline constexpr auto emulatedKernel = "emulated";

/// Block shapes for a kernel in which each thread has one point of a plane.
inline constexpr auto planeBlocks = "32 8x8 64 128 32x4 16x16 32x8 256 512 32x16 32x32 1024";

/// Only the name, the defaults, the rows and `make` are needed; describeType fills in just those. A function
/// that is left empty is something that the kind does not offer.
struct SimulationType {
    QString name; ///< As the key `simulation` of a scene file has it.
    QString noun; ///< As in "Settings of a plate".
    std::any defaults{};
    std::vector<Parameter> rows{};
    std::function<std::unique_ptr<Simulation>(const Start&)> make{};

    bool usesGpu = false;
    /// Why it cannot be launched in a mode that only a GPU has.
    std::map<Launch, QString> missingLaunches{
        {Launch::GraphLoop, "this kind of scene has no kernel for it"},
        {Launch::Cooperative, "this kind of scene has no kernel for it"}};
    std::set<Mistake> mistakes{};
    /// Why its own settings, the launch mode and the mistake do not go together. Empty if they do.
    std::function<QString(const Settings&)> obstacle{};
    /// Why that card cannot run these settings, and what to do. Empty if it can.
    std::function<QString(const Settings&, const Card&)> cardObstacle = [](const Settings&, const Card&) {
        return QString();
    };
    /// A sentence on what would fit, if only `share` of the memory that it needs is to be had.
    std::function<QString(const Settings&, double share)> whatWouldFit{};
    /// What the other ranks of an MPI job do while the first runs these settings.
    std::function<void(const Settings&, const rays::Communicator&)> serveRoot{};

    QString oneStep = "a step";  ///< As in "µs a round".
    bool stepIsWholeRun = false; ///< It repeats a run only to time it, and its seconds are those of one.
    /// Makes a run end after so many steps.
    std::function<void(Settings&, qint64 steps)> endAfter{};
    /// Makes a run go on for as long as anyone may want to time it.
    std::function<void(Settings&)> makeEndless{};

    /// Gives the same problem half the spacing, and half of any step in time that was given.
    std::function<void(Settings&)> halveSpacing{};

    QStringList dataFormats{"csv", "npy", "vti"};
    bool hasWalls = false; ///< Its results have a table of them.
    /// A line under the picture that takes the place of the scene's own. Empty leaves that.
    std::function<QString(const Settings&)> hint{};

    /// What these settings bring with them that bears on the time, such as "norms every sweep". Whatever
    /// compares times names it.
    std::function<QStringList(const Settings&, Processor)> sideEffects = [](const Settings&, Processor) {
        return QStringList();
    };
    std::function<LabPresets(const Settings&)> lab = [](const Settings&) { return LabPresets(); };
    /// The rate that it would reach if a step were a plain copy of its field.
    std::function<double(const Settings&, Processor)> copyCeiling{};

    /// By which a kind adapts one of the common rows.
    Parameter& row(const QString& key);
    [[nodiscard]] Settings defaultSettings() const;
};

/// A kind whose rows are `own` and then the common ones.
SimulationType typeWithRows(const QString& name, std::vector<Parameter> own);

/// A kind whose own settings are an `Own`, and whose simulation is a `Made`, constructed from a Start.
template <typename Own, typename Made>
SimulationType describeType(const QString& name, std::vector<Parameter> rows, Own defaults = {}) {
    SimulationType type = typeWithRows(name, std::move(rows));
    type.defaults = std::move(defaults);
    type.make = [](const Start& start) { return std::make_unique<Made>(start); };
    return type;
}

/// For SimulationType::whatWouldFit, where the memory goes with the points of the setting "size".
std::function<QString(const Settings&, double share)> smallerSize(const Member<Size>& size);

} // namespace warpfield
