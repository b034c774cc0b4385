// What a window or a picture shows of a relaxation.
#include "engine/meanings.h"
#include "engine/parameters.h"
#include "engine/relax/field_data.h"
#include "engine/relax/relaxation.h"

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
    return QString("%1 × %2 points, %3-point stencil, %4 precision, iteration %5")
        .arg(plate_.nx)
        .arg(plate_.ny)
        .arg(valueText(settings_, "stencil"), valueText(settings_, "precision"), countText(run_.sweeps));
}

Legend Relaxation::legend() const {
    Legend legend;
    legend.domain = {0, 1, 0, (plate_.ny - 1) * plate_.spacing()};
    switch (settings_.plateView) {
    case relax::Quantity::Field:
        // By the maximum principle the field stays within the values of its edges.
        legend.quantity = "u";
        legend.high = niceCeiling(std::ranges::max(plate_.bottom));
        break;
    case relax::Quantity::Update:
        legend.quantity = "|update|";
        legend.high = niceCeiling(run_.latest.values[Residual] * run_.startResidual);
        break;
    case relax::Quantity::Error:
        legend.quantity = "|error|";
        legend.high = niceCeiling(run_.latest.values[Error]);
        if (!plate_.hasExact())
            legend.remark = "The exact solution is known only for a square plate.";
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
    solver_->draw({settings_.plateView, x, y}, heatmap.picture);
    heatmap.covers = {x.first * h, x.last * h, y.first * h, y.last * h};
    heatmap.isGridPoints = x.samples == x.last - x.first + 1 && y.samples == y.last - y.first + 1;
}

QString Relaxation::valueUnder(QPointF cursor) const {
    const auto nearest = [&](double position, int points) {
        return static_cast<int>(std::clamp(std::round(position / plate_.spacing()), 0.0, points - 1.0));
    };
    const int i = nearest(cursor.x(), plate_.nx);
    const int j = nearest(cursor.y(), plate_.ny);
    return QString("x = %1   y = %2   point (%3, %4)   %5 = %6")
        .arg(i * plate_.spacing(), 0, 'f', 4)
        .arg(j * plate_.spacing(), 0, 'f', 4)
        .arg(i)
        .arg(j)
        .arg(legend().quantity)
        .arg(quantityAtPoint(plate_, *solver_, settings_.plateView, i, j), 0, 'g', 6);
}

void Relaxation::describe(const Viewport& viewport, Frame& frame) const {
    frame.tables.clear();
    frame.pointUnderCursor.clear();
    frame.underCursor = viewport.cursor ? valueUnder(*viewport.cursor) : QString();

    Timing& timing = frame.timing;
    const bool timed = timing.secondsPerStep > 0;
    timing.rate = timed ? plate_.innerPoints() / timing.secondsPerStep / 1e9 : 0;
    timing.rateUnit = "GLUP/s";
    QStringList parts{valueText(settings_, "size") + (plate_.nx == plate_.ny ? "²" : ""),
                      valueText(settings_, "kernel"), describeExecution(settings_, processor_)};
    if (plate_.stencil == relax::Stencil::FivePoint)
        parts << "5-point";
    timing.setting = parts.join(" · ");

    const auto& norms = run_.latest.values;
    frame.readouts = {
        {"Iterations", countText(run_.sweeps), "Sweeps since the start."},
        {"Time a sweep", timed ? durationText(timing.secondsPerStep) : "–",
         "Sweeps and norms only: no warm-up, no drawing, no waiting for the pace."},
        {"GLUP/s", timed ? roundedText(timing.rate) : "–", "Thousand million point updates a second."},
        {"Update", roundedText(norms[Update]), "The largest change in the last sweep."},
        {"Residual", roundedText(norms[Residual]),
         "The largest residual of the discrete equations, over its value at the start."},
        {"Error", roundedText(norms[Error]), "The largest distance from the exact solution."},
    };

    frame.curves = {run_.history.countName(), run_.history.curveNames(), run_.history.outline()};
    std::vector<Sample>& samples = frame.curves.samples;
    samples.insert(samples.begin(), run_.first);
    if (samples.back().count < run_.latest.count)
        samples.push_back(run_.latest);
}

} // namespace warpfield
