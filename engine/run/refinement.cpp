#include "engine/run/refinement.h"

#include "engine/core/text.h"
#include "engine/run/replay.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield {
namespace {

/// The sizes of a run's answers. fmax and fmin pass over what is not known.
struct AnswerScales {
    double heatFlow = 0;
    double heat = 0;
    double temperature = 0;
};

/// Of the whole run, since a body that has cooled down has next to no range left.
std::pair<double, double> temperatureRange(const Results& results) {
    const Quantities grouped = results.grouped();
    double lowest = grouped.number("coldest_value");
    double highest = grouped.number("hottest_value");
    if (results.history)
        for (const Sample& sample : results.history->outline()) {
            const Quantities then = results.history->quantitiesOf(sample);
            lowest = std::fmin(lowest, then.number("coldest"));
            highest = std::fmax(highest, then.number("hottest"));
        }
    return {lowest, highest};
}

AnswerScales scalesOf(const Results& results) {
    constexpr double rounding = 1e-7;
    const auto [lowest, highest] = temperatureRange(results);
    if (highest - lowest <= rounding * std::max(std::abs(lowest), std::abs(highest)))
        return {}; // The temperature is even, so every flow is rounding too.

    const Quantities grouped = results.grouped();
    AnswerScales scales{.temperature = highest - lowest};
    for (const Quantity& quantity : grouped)
        if (quantity.name.startsWith("heat_flow_"))
            scales.heatFlow = std::fmax(scales.heatFlow, std::abs(quantity.number()));
    if (scales.heatFlow > 0 ||
        grouped.number("balance_generated") != 0) // Else no heat comes in to be stored.
        scales.heat = std::fmax(std::abs(grouped.number("balance_stored")),
                                scales.heatFlow * results.quantities.number("time"));
    return scales;
}

void runWithProgress(Session& session, const QString& name, const Progress& progress) {
    const Simulation& simulation = session.simulation();
    runUntil(session, unlimitedSteps,
             [&] { progress(qUtf8Printable(name + ": " + simulation.position()), simulation.progress()); });
}

void requireAnswer(const Session& session, const QString& name) {
    if (isFailure(session.simulation().ending()))
        throw RunError(QString("%1 gave no answer to compare. %2")
                           .arg(name, session.simulation().outcome())
                           .toStdString());
}

std::vector<int> gridSidesOf(const Session& session) {
    const Dataset dataset = session.simulation().dataset();
    const auto* grid = std::get_if<Grid>(&dataset.geometry);
    return grid != nullptr ? grid->sides : std::vector<int>();
}

} // namespace

double Refinement::Answer::share() const {
    return scale > 0 ? std::abs(change()) / scale : std::nan("");
}

Settings withHalfSpacing(Settings settings) {
    if (!settings.type->halveSpacing)
        refuse(QString("The spacing of %1 cannot be halved. Compare its sizes with a sweep.")
                   .arg(settings.type->noun));
    settings.type->halveSpacing(settings);
    checkObstacles(settings);
    return settings;
}

std::vector<Refinement::Answer> compareAnswers(const Results& coarse, const Results& fine) {
    const Quantities before = coarse.answers();
    const Quantities after = fine.answers();
    std::vector<Refinement::Answer> answers;
    const auto add = [&](const QString& pattern, double scale) {
        for (const QString& name : before.names().filter(QRegularExpression('^' + pattern + '$')))
            answers.push_back(
                {name, before.find(name)->unit, before.number(name), after.number(name), scale});
    };
    const AnswerScales scales = scalesOf(fine);
    add("heat_(flow|through)_.*", scales.heatFlow);
    if (coarse.quantities.number("time") > 0)
        add("balance_stored", scales.heat);
    for (const char* pattern : {"hottest_value", "coldest_value", R"(probe\d+_value)"})
        add(pattern, scales.temperature);
    return answers;
}

Refinement refine(const Session& coarse, const Results& results, const Progress& progress) {
    requireAnswer(coarse, "The first mesh");
    Session fine(withHalfSpacing(coarse.settings()), progress);
    runWithProgress(fine, "The finer mesh", progress);
    requireAnswer(fine, "The finer mesh");

    std::vector<Probe> probes;
    probes.reserve(results.probes.size());
    for (const ProbeResult& probe : results.probes)
        probes.push_back(probe.at);
    const Results finer = fine.results(probes, progress);
    Refinement refinement{gridSidesOf(coarse), gridSidesOf(fine), compareAnswers(results, finer),
                          finer.warnings};
    if (results.ending == Ending::IterationLimit || finer.ending == Ending::IterationLimit)
        refinement.warnings.push_back(
            {"cut-short", "A run stopped at its limit of iterations, so the changes show more than the "
                          "effect of the spacing. Allow more iterations, or choose a faster solver."});
    return refinement;
}

Refinement refine(const Settings& settings, const Progress& progress) {
    withHalfSpacing(settings); // Refuses before the work.
    Session coarse(settings, progress);
    runWithProgress(coarse, "The first mesh", progress);
    return refine(coarse, coarse.results(coarse.withOwnProbes({}), progress), progress);
}

} // namespace warpfield
