#include "engine/core/simulation.h"

#include "engine/core/checksum.h"
#include "engine/core/colour_bar.h"
#include "engine/core/text.h"

#include <cmath>

namespace warpfield {
namespace {

Readout readoutOf(const Quantity& quantity) {
    const bool fractional = std::holds_alternative<double>(quantity.value);
    QString text = fractional ? roundedText(quantity.number()) : quantity.text();
    if (quantity.error)
        text += " ± " + roundedText(*quantity.error);
    return {QString(quantity.name).replace('_', ' '), (text + ' ' + quantity.unit).trimmed(), {}};
}

} // namespace

QString Stepper::position() const {
    return "step " + countText(steps());
}

void Reporter::checkProbe(const Probe& /*point*/) const {
    refuse("This kind of scene takes no probes.");
}

QString Simulation::checksum() const {
    const Dataset data = dataset();
    Checksum checksum;
    for (const Array& array : data.pointArrays)
        forEachBand(std::get<Grid>(data.geometry), array, RowOrder::Upwards,
                    [&](qint64, const auto& numbers) { checksum.add(std::span(numbers)); });
    return checksum.text();
}

QString Simulation::outcome() const {
    return (finished() ? "Ended at " : "Stopped at ") + position() + '.';
}

QString Simulation::report(const Results& results) const {
    QString text;
    for (const Quantity& quantity : results.quantities) {
        const Readout readout = readoutOf(quantity);
        if (!quantity.isWord())
            text += (readout.label + ' ').leftJustified(16) + readout.value + '\n';
    }
    return text + '\n' + outcome() + '\n';
}

void Simulation::draw(const Viewport& /*viewport*/, Heatmap& heatmap) const {
    const Dataset data = dataset();
    const Grid& grid = std::get<Grid>(data.geometry);
    const Array& array = data.pointArrays.front();
    const auto rows = static_cast<int>(grid.rows());

    float* sample = heatmap.picture.prepare<Picture::HostMemory>(grid.columns(), rows);
    Range range;
    for (const double value : asDoubles(array.read(0, grid.points()))) {
        range.include(value);
        *sample++ = static_cast<float>(value);
    }
    heatmap.covers = {0, grid.width, 0, grid.coordinate(rows - 1, 1)};
    heatmap.isGridPoints = true;
    heatmap.overlay = {};
    heatmap.legend = {.domain = heatmap.covers,
                      .quantity = array.unit.isEmpty() ? array.name : array.name + ", " + array.unit,
                      .gridPoints = {grid.columns(), rows}};
    fitColourBar(heatmap.legend, range);
}

void Simulation::describe(const Viewport& /*viewport*/, Frame& frame) const {
    for (const Results found = results({}, {}); const Quantity& quantity : found.quantities)
        frame.readouts.push_back(readoutOf(quantity));
    frame.convergence = convergencePlot(history().countName(), history().curveNames(), history().outline());
}

Timing Simulation::timing(double secondsPerStep) const {
    return {"as set", secondsPerStep, secondsPerStep > 0 ? 1 / secondsPerStep : 0, "steps/s"};
}

} // namespace warpfield
