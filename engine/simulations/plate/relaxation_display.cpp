// What a window or a picture shows of a relaxation.
#include "engine/core/meanings.h"
#include "engine/core/parameters.h"
#include "engine/simulations/plate/grid.h"
#include "engine/simulations/plate/heat_flow.h"
#include "engine/simulations/plate/problem.h"
#include "engine/simulations/plate/relaxation.h"

#include <cmath>

namespace warpfield {
namespace {

/// The grid points that cover [low, high], thinned to at most `pixels` samples.
relax::SampleAxis sampleAxis(double low, double high, double spacing, int points, int pixels) {
    const int first = static_cast<int>(std::clamp(std::floor(low / spacing), 0.0, points - 2.0));
    const int last = static_cast<int>(std::clamp(std::ceil(high / spacing), first + 1.0, points - 1.0));
    return {first, last, std::clamp(pixels, 2, last - first + 1)};
}

} // namespace

QString Relaxation::caption() const {
    return QString("%1 × %2 points, %3-point stencil, %4 precision, %5iteration %6")
        .arg(plate_.nx)
        .arg(plate_.ny)
        .arg(valueText(settings_, "stencil"), valueText(settings_, "precision"),
             plate_.method == relax::Method::Jacobi ? QString() : valueText(settings_, "solver") + ", ",
             countText(run_.iterations));
}

Legend Relaxation::legend() const {
    Legend legend;
    legend.domain = gridOf(own()).domain();
    legend.blankIsSolid = true;
    legend.gridPoints = {plate_.nx, plate_.ny};
    switch (own().view) {
    default: {
        // By the maximum principle the answer stays within the held values, unless there is a source.
        Range range = held_;
        if (plate_.hasSource() || status() == relax::Status::Diverged)
            for (const double value : {run_.norms.lowest, run_.norms.highest})
                if (std::abs(value) < largestPlateValue)
                    range.include(value);
        legend.quantity = "u";
        fitColourBar(legend, range);
        break;
    }
    case PlateView::Update:
        legend.quantity = "|update|";
        legend.high = niceCeiling(std::isfinite(run_.norms.residual) ? run_.norms.residual : 0);
        break;
    case PlateView::Error:
        legend.quantity = "|error|";
        legend.high = niceCeiling(run_.latest.values[Error]);
        if (!plate_.hasExact())
            legend.remark = "No exact solution is known that fits these edges.";
        break;
    }
    return legend;
}

void Relaxation::draw(const Viewport& viewport, Heatmap& heatmap) const {
    heatmap.legend = legend();
    heatmap.overlay = {};
    const Region region = viewport.region.value_or(heatmap.legend.domain);
    const double h = plate_.spacing();
    const relax::SampleAxis x = sampleAxis(region.left, region.right, h, plate_.nx, viewport.pixels.width());
    const relax::SampleAxis y = sampleAxis(region.bottom, region.top, h, plate_.ny, viewport.pixels.height());
    solver_->draw({static_cast<relax::Quantity>(own().view), x, y}, heatmap.picture);
    heatmap.covers = {x.first * h, x.last * h, y.first * h, y.last * h};
    heatmap.isGridPoints = x.samples == x.last - x.first + 1 && y.samples == y.last - y.first + 1;
    inspector_.draw(state(), viewport, heatmap);
}

QString Relaxation::valueUnder(QPointF cursor) const {
    const auto nearest = [&](double position, int points) {
        return static_cast<int>(std::clamp(std::round(position / plate_.spacing()), 0.0, points - 1.0));
    };
    const int i = nearest(cursor.x(), plate_.nx);
    const int j = nearest(cursor.y(), plate_.ny);
    // A picture of the four points around it, so that the value is the very one that is coloured.
    const int left = std::min(i, plate_.nx - 2);
    const int below = std::min(j, plate_.ny - 2);
    solver_->draw({static_cast<relax::Quantity>(own().view), {left, left + 1}, {below, below + 1}},
                  underCursor_);
    const float value = underCursor_.onHost()[2 * (j - below) + i - left];
    return QString("x = %1   y = %2   point (%3, %4)   %5")
        .arg(plate_.coordinate(i), 0, 'f', 4)
        .arg(plate_.coordinate(j), 0, 'f', 4)
        .arg(i)
        .arg(j)
        .arg(plate_.inkAt(i, j) == relax::Ink::Insulator
                 ? "insulator"
                 : legend().quantity + " = " + QString::number(value, 'g', 6));
}

Timing Relaxation::timing(double secondsPerStep) const {
    QStringList parts{valueText(settings_, "size") + (plate_.nx == plate_.ny ? "²" : ""),
                      valueText(settings_, plate_.method == relax::Method::Jacobi ? "kernel" : "solver"),
                      describeExecution(settings_, processor_)};
    if (plate_.stencil == relax::Stencil::FivePoint)
        parts << "5-point";
    return {parts.join(" · "), secondsPerStep,
            secondsPerStep > 0 ? plate_.innerPoints() / secondsPerStep / 1e9 : 0, "GLUP/s"};
}

std::vector<Readout> Relaxation::readouts(const Timing& timing) const {
    const bool timed = timing.secondsPerStep > 0;
    Readout third{"GLUP/s", timed ? roundedText(timing.rate) : "–",
                  "Thousand million point updates a second."};
    if (plate_.mistake == Mistake::NoGuard)
        third = {"Stray writes", roundedText(static_cast<double>(solver_->strayWrites())),
                 "Writes by threads beyond the plate. Here they land in padding; elsewhere they would hit "
                 "other data."};
    else if (multigrid())
        third = {"Time in all", durationText(run_.seconds),
                 "Cycles and norms since the start, without set-up."};
    else if (plate_.method == relax::Method::Sor)
        third = {"Omega", QString::number(plate_.omega, 'f', 4),
                 "How far each point moves, in Gauss-Seidel steps."};

    const auto& norms = run_.latest.values;
    return {
        {"Iterations", countText(run_.iterations), QString("The %1s since the start.").arg(stepName())},
        {"Time a " + stepName(), timed ? durationText(timing.secondsPerStep) : "–",
         "With the norms, but no warm-up, no drawing, no waiting for the pace."},
        third,
        {"Update", roundedText(norms[Update]), QString("The largest change in the last %1.").arg(stepName())},
        {"Residual", roundedText(norms[Residual]),
         "The largest residual of the discrete equations, over its value at the start."},
        {"Error", roundedText(norms[Error]), "The largest distance from the exact solution."},
    };
}

void Relaxation::describe(const Viewport& viewport, Frame& frame) const {

    frame.underCursor = viewport.cursor ? valueUnder(*viewport.cursor) : QString();

    frame.readouts = readouts(frame.timing);

    frame.threads = {.spacing = plate_.spacing(), .rim = 1};

    std::vector<Sample> samples = run_.history.outline();
    samples.insert(samples.begin(), run_.first);
    if (samples.back().count < run_.latest.count)
        samples.push_back(run_.latest);
    frame.convergence = convergencePlot(run_.history.countName(), run_.history.curveNames(), samples);
    frame.convergence.leading = Residual;

    if (own().heatFlow) {
        const HeatFlow flow = heatFlow(plate_, *solver_);
        frame.tables.push_back({"Heat leaving",
                                {"", "bottom", "top", "left", "right"},
                                {{"flow", roundedText(flow.bottom), roundedText(flow.top),
                                  roundedText(flow.left), roundedText(flow.right)}},
                                Table::Role::OnRequest});
    }
    inspector_.describe(state(), frame);
}

} // namespace warpfield
