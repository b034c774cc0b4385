#include "engine/simulations/plate/drawing/inspector.h"

#include "engine/core/plane_points.h"
#include "engine/core/text.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/drawing/overlays.h"
#include "engine/simulations/plate/field_data.h"
#include "engine/simulations/plate/problem.h"

#include <cmath>

namespace warpfield {
namespace {

constexpr double offThePlate = std::numeric_limits<double>::quiet_NaN();

double fieldAt(const PlateState& state, QPointF point) {
    const bool inside = state.plate.grid().domain().contains(point);
    return inside ? interpolate(state.plate, point) : offThePlate;
}

/// A plate without units needs none: its series are named.
QString valueAxisLabel(const PlateUnits& units) {
    return units.temperature.isEmpty() ? QString() : labelWithUnit(units.symbol, units.temperature);
}

Plot profilePlot(const PlateState& state) {
    const QLineF line = *state.settings.profile;
    const int pieces =
        static_cast<int>(std::clamp(std::round(line.length() / state.plate.grid().dx()), 16.0, 256.0));
    const bool vertical = std::abs(line.dy()) > std::abs(line.dx());
    const auto sampled = [&](const auto& valueAt) {
        std::vector<QPointF> points;
        for (int piece = 0; piece <= pieces; ++piece) {
            const double fraction = static_cast<double>(piece) / pieces;
            const QPointF at(std::lerp(line.x1(), line.x2(), fraction),
                             std::lerp(line.y1(), line.y2(), fraction));
            points.emplace_back(vertical ? at.y() : at.x(), valueAt(at));
        }
        return points;
    };
    const PlateUnits units = unitsOf(state.settings);
    Plot plot{.title = "Profile",
              .subject = planePointsText({line.p1(), line.p2()}, " "),
              .framing = Plot::Framing::Fitted,
              .x = {labelWithUnit(vertical ? "y" : units.across, units.length)},
              .y = {valueAxisLabel(units)},
              .series = {{units.symbol, sampled([&](QPointF at) { return fieldAt(state, at); })}}};
    if (state.plate.facts().hasExact) {
        const Formula exact = formulaOnPlate(exactFormula(state.settings));
        plot.series.push_back({"exact", sampled([&](QPointF at) {
                                   return exact(std::array{at.x(), at.y(), 0.0, state.time});
                               }),
                               Series::Role::Guide});
    }
    return plot;
}

} // namespace

void Inspector::record(const PlateState& state) {
    std::vector<Trace> traces;
    for (const QPointF probe : state.settings.probes) {
        const auto known = std::ranges::find(traces_, probe, &Trace::at);
        const bool continues = known != traces_.end() && !known->values.samples().empty() &&
                               known->values.samples().back().count <= state.iterations;
        traces.push_back(continues ? std::move(*known) : Trace{probe});
        traces.back().values.add({state.iterations, {fieldAt(state, probe)}, state.seconds});
    }
    traces_ = std::move(traces);
}

Plot Inspector::probePlot(const PlateState& state) const {
    const bool timed = state.settings.against == Abscissa::Seconds;
    Plot plot{.title = "Probes",
              .subject = planePointsText(state.settings.probes, " "),
              .framing = Plot::Framing::Fitted,
              .x = {.label = timed ? "seconds" : "iteration", .leastSpan = timed ? 0.0 : 5.0},
              .y = {valueAxisLabel(unitsOf(state.settings))}};
    for (const QPointF probe : state.settings.probes) {
        const auto known = std::ranges::find(traces_, probe, &Trace::at);
        std::vector<Sample> samples =
            known != traces_.end() ? known->values.samples() : std::vector<Sample>();
        samples.push_back({state.iterations, {fieldAt(state, probe)}, state.seconds});
        Series& series = plot.series.emplace_back();
        series.name = QString("%1: %2").arg(plot.series.size()).arg(roundedText(samples.back().values[0]));
        for (const Sample& sample : samples)
            series.points.emplace_back(timed ? sample.seconds : static_cast<double>(sample.count),
                                       sample.values[0]);
    }
    return plot;
}

void Inspector::describe(const PlateState& state, Frame& frame) const {
    if (!state.settings.probes.empty() && state.settings.duration == 0) // In time they join the temperatures.
        frame.plots.push_back(probePlot(state));
    if (state.settings.profile)
        frame.plots.push_back(profilePlot(state));
}

const Inspector::Drawn& Inspector::drawn(const PlateState& state, const Heatmap& heatmap) const {
    const PlateSettings& settings = state.settings;
    const bool general = state.plate.facts().general;
    const QSize samples(heatmap.picture.width(), heatmap.picture.height());
    if (drawn_.fixed != settings.fixed || drawn_.shapes != settings.shapes || drawn_.general != general ||
        drawn_.covers != heatmap.covers || drawn_.samples != samples)
        drawn_ = {settings.fixed, settings.shapes, general,
                  heatmap.covers, samples,         state.plate.borders(heatmap.covers, samples)};
    return drawn_;
}

void Inspector::draw(const PlateState& state, const Viewport& viewport, Heatmap& heatmap) const {
    const PlateSettings& settings = state.settings;
    const Drawn& shapes = drawn(state, heatmap);
    Overlay& overlay = heatmap.overlay;
    overlay = settings.outlines ? shapes.borders : Overlay();
    overlay.probes = settings.probes;
    overlay.profile = settings.profile;
    overlay.cellSide = std::min(state.plate.grid().dx(), state.plate.grid().dy());
    if (settings.arrows)
        overlay.arrows = fluxArrows(state.plate, heatmap.covers);

    constexpr int legibleCellPixels = 20;
    if (!heatmap.isGridPoints || viewport.pixels.width() < legibleCellPixels * (heatmap.picture.width() - 2))
        return;
    if (settings.numbers)
        overlay.numbers = cellNumbers(state.plate.grid(), heatmap);
    if (settings.highlight == Highlight::On || (settings.highlight == Highlight::Paused && viewport.paused)) {
        const Region& seen = heatmap.covers;
        const QPointF middle((seen.left + seen.right) / 2, (seen.bottom + seen.top) / 2);
        markStencil(state.plate, settings,
                    viewport.cursor.value_or(settings.probes.empty() ? middle : settings.probes.front()),
                    heatmap);
    }
}

} // namespace warpfield
