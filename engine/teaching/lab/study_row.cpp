#include "engine/teaching/lab/study_row.h"

#include "engine/core/devices.h"
#include "engine/teaching/lab/kernel_facts.h"
#include "kernels/progress.h"

namespace warpfield {
namespace {

constexpr double studySliceSeconds = 0.02;

/// A cell "NAME_unit" for each answer, if the groups have units. They may differ from row to row, and scripts
/// know the columns by their bare names, so they cannot stand in the header.
Quantities unitCells(const Results& results) {
    const auto hasUnit = [](const Quantity& quantity) { return !quantity.unit.isEmpty(); };
    Quantities cells;
    if (std::ranges::any_of(results.grouped(), hasUnit))
        for (const Quantity& answer : results.answers())
            if (hasUnit(answer))
                cells.set({answer.name + "_unit", answer.unit});
    return cells;
}

} // namespace

bool RowMaker::varies(const char* key) const {
    return std::ranges::count(study_.axes, key, &Axis::key) > 0;
}

void RowMaker::prepare(const Settings& settings, const Progress& progress) {
    const Progress preparing = [&](const char* stage, double) { progress(stage, 0); };
    if (session_ && effectOfChange(session_->settings(), settings) <= Effect::Tune) {
        session_->apply(settings, preparing);
        session_->reset();
    } else {
        session_.reset(); // Two large runs might not fit in memory together.
        session_ = std::make_unique<Session>(settings, preparing);
    }
    session_->requireRunnable();
    for (const Probe& probe : study_.probes)
        session_->simulation().checkProbe(probe);
    // A cold processor and first touches of memory would count against whichever run came first.
    session_->advance({unlimitedSteps, studySliceSeconds});
    session_->reset();
}

void RowMaker::work(const Progress& progress) {
    const Simulation& simulation = session_->simulation();
    const bool toTheEnd = study_.secondsEach == 0 || study_.base.type->stepIsWholeRun;
    const Stopwatch watch;
    for (int slices = 0; !simulation.finished(); ++slices) {
        const double part = toTheEnd ? simulation.progress() : watch.seconds() / study_.secondsEach;
        if (!toTheEnd && part >= 1 && slices >= 3)
            break;
        progress("Running", std::min(part, 1.0));
        session_->advance({unlimitedSteps, toTheEnd ? 10 * studySliceSeconds : studySliceSeconds});
    }
}

double RowMaker::knownCeiling() {
    const Settings& settings = session_->settings();
    double& ceiling = ceilings_[QStringList{valueText(settings, "size"), valueText(settings, "precision"),
                                            describeProcessor(session_->processor(), settings.threads)}
                                    .join(' ')];
    if (ceiling == 0)
        ceiling = settings.type->copyCeiling(settings, session_->processor());
    return ceiling;
}

RowMaker::Row RowMaker::run(Settings settings, const Progress& progress) {
    const bool onlyTimed = study_.secondsEach > 0;
    if (onlyTimed && settings.type->makeEndless)
        settings.type->makeEndless(settings);
    progress("Running", 0);
    prepare(settings, progress);
    work(progress);

    Row row;
    Quantities& cells = row.cells;
    if (!onlyTimed) {
        const Results results =
            session_->results(study_.probes, [&](const char* stage, double) { progress(stage, 1); });
        if (varies("size") && results.quantities.contains("error"))
            if (const Dataset data = session_->simulation().dataset();
                const auto* grid = std::get_if<Grid>(&data.geometry))
                cells.set({"spacing", grid->spacing()});
        cells.merge(results.flattened());
        row.appended = results.grouped();
        row.appended.merge(unitCells(results));
        row.appended.merge(results.flattenedTrailing());
        row.warnings = results.warnings;
        QStringList codes;
        for (const Warning& warning : results.warnings)
            codes << warning.code;
        cells.set({"warnings", codes.join(' ')});
    }

    const Timing timing = session_->timing();
    cells.merge({{"seconds_per_step", timing.secondsPerStep, "s"},
                 {"rate", timing.rate},
                 {"rate_unit", timing.rateUnit}});
    if (settings.type->copyCeiling && varies("size") && (varies("launch") || varies("kernel")))
        cells.set({"copy_ceiling", knownCeiling(), timing.rateUnit});
    cells.merge(occupancyFigures(session_->simulation().launchShape()));
    cells.merge({{"device", deviceKey(session_->processor())},
                 {"device_name", describeProcessor(session_->processor(), settings.threads)},
                 {"note", timing.note}});
    return row;
}

} // namespace warpfield
