#include "engine/simulations/plate/plate_view.h"

#include "engine/core/text.h"

#include <cmath>

namespace warpfield {
namespace {

/// The grid points that cover [low, high], thinned to at most `pixels` samples. Cells get a sample for every
/// pixel, which keeps their borders sharp.
relax::SampleAxis sampleAxis(double low, double high, double spacing, int points, int pixels, bool cells) {
    const int first = static_cast<int>(std::clamp(std::floor(low / spacing), 0.0, points - 2.0));
    const int last = static_cast<int>(std::clamp(std::ceil(high / spacing), first + 1.0, points - 1.0));
    return {first, last, cells ? std::max(pixels, 2) : std::clamp(pixels, 2, last - first + 1)};
}

relax::Quantity quantityAtPoints(PlateView view) {
    return view == PlateView::Update  ? relax::Quantity::Update
           : view == PlateView::Error ? relax::Quantity::Error
                                      : relax::Quantity::Field;
}

/// Its symbol and its unit.
std::pair<QString, QString> shownQuantity(PlateView view, const PlateUnits& units) {
    switch (view) {
    case PlateView::Update: return {"|update|", units.temperature};
    case PlateView::Error: return {"|error|", units.temperature};
    case PlateView::Flux: return {"|q|", units.flux};
    case PlateView::Materials: return {"k", units.conductivity};
    case PlateView::Field: break;
    }
    return {units.symbol, units.temperature};
}

/// A corner or a tip has a far stronger flux than the rest, and must not set the scale.
void scaleFlux(const QString& unit, Heatmap& heatmap) {
    constexpr std::size_t mostLookedAt = 20'011;
    const std::span<const float> samples = heatmap.picture.onHost();
    std::vector<float> some;
    float largest = 0;
    for (std::size_t index = 0, every = samples.size() / mostLookedAt | 1; index < samples.size(); ++index)
        if (std::isfinite(samples[index])) {
            largest = std::max(largest, samples[index]);
            if (index % every == 0)
                some.push_back(samples[index]);
        }
    const auto strong = some.begin() + std::ssize(some) * 995 / 1000;
    std::ranges::nth_element(some, strong);
    fitColourBar(heatmap.legend, {0, some.empty() || *strong == 0 ? largest : *strong});
    if (largest > 1.01 * heatmap.legend.high)
        heatmap.legend.remark =
            "In places the flux is off the scale, up to " + valueWithUnit(roundedText(largest), unit);
}

/// Metals and foams are a factor of ten thousand apart, so a wide range is shown by its logarithm.
void scaleConductivity(Range range, Heatmap& heatmap) {
    constexpr double widestLinearRange = 30;
    if (range.high > widestLinearRange * range.low) {
        const std::span<const float> drawn = heatmap.picture.onHost();
        const std::vector<float> samples(drawn.begin(), drawn.end());
        std::ranges::transform(
            samples,
            heatmap.picture.prepare<Picture::HostMemory>(heatmap.picture.width(), heatmap.picture.height()),
            [](float conductivity) { return std::log10(conductivity); });
        range = {std::log10(range.low), std::log10(range.high)};
        heatmap.legend.quantity.prepend("log₁₀ ");
    }
    fitColourBar(heatmap.legend, range);
}

} // namespace

void drawPlateView(const PosedPlate& plate, const PlateSettings& settings, const ViewScales& scales,
                   const Viewport& viewport, Heatmap& heatmap) {
    const PlateGrid& grid = plate.grid();
    const PlateUnits units = unitsOf(settings);
    const auto [symbol, unit] = shownQuantity(settings.view, units);
    Legend& legend = heatmap.legend = {};
    legend.domain = grid.domain();
    legend.xLabel = labelWithUnit(units.across, units.length);
    legend.yLabel = labelWithUnit("y", units.length);
    legend.quantity = labelWithUnit(symbol, unit);
    legend.blankIsSolid = true;
    legend.gridPoints = {grid.nx, grid.ny};

    const Region region = viewport.region.value_or(legend.domain);
    const bool cells = showsCells(settings.view);
    const relax::SampleAxis x =
        sampleAxis(region.left, region.right, grid.dx(), grid.nx, viewport.pixels.width(), cells);
    const relax::SampleAxis y =
        sampleAxis(region.bottom, region.top, grid.dy(), grid.ny, viewport.pixels.height(), cells);
    heatmap.covers = {grid.x(x.first), grid.x(x.last), grid.y(y.first), grid.y(y.last)};
    heatmap.isGridPoints = !cells && x.samples == x.last - x.first + 1 && y.samples == y.last - y.first + 1;
    if (cells)
        plate.drawCells(settings.view == PlateView::Flux ? conduction::CellQuantity::Flux
                                                         : conduction::CellQuantity::Conductivity,
                        x, y, heatmap.picture);
    else
        plate.solver().draw({quantityAtPoints(settings.view), x, y}, heatmap.picture);

    switch (settings.view) {
    case PlateView::Field: fitColourBar(legend, scales.field); break;
    case PlateView::Update: legend.high = niceCeiling(scales.update); break;
    case PlateView::Error:
        legend.high = niceCeiling(scales.error);
        if (!plate.facts().hasExact)
            legend.remark = "No exact solution is known that fits these edges.";
        else if (settings.duration > 0)
            legend.remark = "This is the distance from the exact solution at the end of the run.";
        break;
    case PlateView::Flux: scaleFlux(unit, heatmap); break;
    case PlateView::Materials:
        scaleConductivity(plate.facts().conductivity.low <= plate.facts().conductivity.high
                              ? plate.facts().conductivity
                              : Range{1, 1},
                          heatmap);
        break;
    }
    if (cells)
        legend.bands = 0; // Isolines would trace the steps from cell to cell.
}

QString plateValueUnder(const PosedPlate& plate, const PlateSettings& settings, QPointF cursor,
                        Picture& scratch) {
    const PlateGrid& grid = plate.grid();
    const PlateUnits units = unitsOf(settings);
    const bool cells = showsCells(settings.view);
    const auto index = [](double position, int count) {
        return static_cast<int>(std::clamp(position, 0.0, count - 1.0));
    };
    const QPointF place = grid.inSpacings(cursor);
    const QPoint cell(index(place.x(), grid.nx - 1), index(place.y(), grid.ny - 1));
    const QPoint at = cells ? cell : QPoint(index(place.x() + 0.5, grid.nx), index(place.y() + 0.5, grid.ny));

    double value = 0;
    if (const Tile tile{cell.x(), cell.x() + 1, cell.y(), cell.y() + 1}; cells) {
        value = settings.view == PlateView::Flux ? plate.fluxes(tile).front().size()
                                                 : plate.conductivities(tile).front();
    } else {
        // A picture of the four points around it, so that the value is the very one that is coloured.
        plate.solver().draw(
            {quantityAtPoints(settings.view), {cell.x(), cell.x() + 1}, {cell.y(), cell.y() + 1}}, scratch);
        value = scratch.onHost()[2 * (at.y() - cell.y()) + at.x() - cell.x()];
    }
    const auto [symbol, unit] = shownQuantity(settings.view, units);
    const QString matter = plate.matterAt(cell.x(), cell.y());
    const bool blank = cells ? std::isnan(value) : plate.roleAt(at.x(), at.y()) == PointRole::Outside;
    QString reading = blank ? matter : symbol + " = " + valueWithUnit(QString::number(value, 'g', 6), unit);
    if (!blank && plate.facts().general && !matter.isEmpty())
        reading += "   " + matter;

    const int decimals = std::max(4, 4 - static_cast<int>(std::ceil(std::log10(grid.width))));
    const auto length = [&](double coordinate) {
        return valueWithUnit(QString::number(coordinate, 'f', decimals), units.length);
    };
    const double middle = cells ? 0.5 : 0;
    return QString("%1 = %2   y = %3   %4 (%5, %6)   %7")
        .arg(units.across, length(grid.x(at.x() + middle)), length(grid.y(at.y() + middle)),
             cells ? "cell" : "point", QString::number(at.x()), QString::number(at.y()), reading);
}

} // namespace warpfield
