#include "engine/simulations/kernel/sheet.h"

#include "engine/core/colour_bar.h"
#include "engine/core/text.h"

#include <cmath>

namespace warpfield::workshop {
namespace {

constexpr qint64 manyElements = 1 << 20;

int cellAround(double position, int cells) {
    return static_cast<int>(std::clamp(std::floor(position + 0.5), 0.0, cells - 1.0));
}

/// Takes the nearest cell for each pixel. Returns the range of what it took.
Range sampleCells(const Sheet& sheet, const Region& region, QSize pixels, float* samples) {
    const ArrayLayout& layout = sheet.layout;
    Range range;
    for (int y = 0, lastRow = -1; y < pixels.height(); ++y, samples += pixels.width()) {
        const int row =
            cellAround(region.bottom + region.height() * y / (pixels.height() - 1), layout.rows());
        if (std::exchange(lastRow, row) == row) {
            std::copy_n(samples - pixels.width(), pixels.width(), samples);
            continue;
        }
        for (int x = 0; x < pixels.width(); ++x) {
            const qint64 element =
                qint64{row} * layout.columns +
                cellAround(region.left + region.width() * x / (pixels.width() - 1), layout.columns);
            const double value = element < layout.elements ? sheet.valueAt(element) : qQNaN();
            samples[x] = static_cast<float>(std::clamp(value, -1e30, 1e30));
            range.include(samples[x]);
        }
    }
    return range;
}

void stampMarks(const Sheet& sheet, const Region& region, QSize pixels, float* samples) {
    for (qint64 element = 0; element < sheet.layout.elements; ++element)
        if (const QPointF cell = sheet.layout.cellOf(element);
            region.contains(cell) && sheet.valueAt(element) == 1)
            samples[qRound((cell.y() - region.bottom) / region.height() * (pixels.height() - 1)) *
                        pixels.width() +
                    qRound((cell.x() - region.left) / region.width() * (pixels.width() - 1))] = 1;
}

std::vector<CellText> numbersInCells(const Sheet& sheet, const Region& region, const Legend& legend) {
    const ArrayLayout& layout = sheet.layout;
    std::vector<CellText> numbers;
    for (int row = cellAround(region.bottom, layout.rows()); row <= cellAround(region.top, layout.rows());
         ++row)
        for (int column = cellAround(region.left, layout.columns);
             column <= cellAround(region.right, layout.columns); ++column) {
            const qint64 element = qint64{row} * layout.columns + column;
            const double value = element < layout.elements ? sheet.valueAt(element) : qQNaN();
            const bool whole = value == std::floor(value) && std::abs(value) < 1e6;
            if (std::isfinite(value))
                numbers.push_back({layout.cellOf(element),
                                   whole ? QString::number(value) : roundedText(value),
                                   (value - legend.low) / (legend.high - legend.low)});
        }
    return numbers;
}

} // namespace

void Sheet::draw(const Viewport& viewport, Heatmap& heatmap) const {
    Legend& legend = heatmap.legend;
    legend = {.domain = {-0.5, layout.columns - 0.5, -0.5, layout.rows() - 0.5},
              .xLabel = layout.folded ? QString("i mod %1").arg(layout.columns) : "column",
              .yLabel = layout.folded ? QString("i / %1").arg(layout.columns) : "row",
              .quantity = quantity,
              .remark = remark,
              .gridPoints = {layout.columns, layout.rows()}};
    const Region region = viewport.region.value_or(legend.domain);
    const QSize pixels = viewport.pixels.expandedTo({2, 2});
    float* samples = heatmap.picture.prepare<Picture::HostMemory>(pixels.width(), pixels.height());
    heatmap.covers = region;
    heatmap.isGridPoints = false;
    heatmap.overlay = {.cellSide = 1};

    Range range = sampleCells(*this, region, pixels, samples);
    if (!marksElements) {
        // The colours should not change with the zoom, so elements out of sight count too.
        for (qint64 element = 0; element < layout.elements; element += 1 + layout.elements / manyElements)
            range.include(std::clamp(valueAt(element), -1e30, 1e30));
        fitColourBar(legend, range);
    } else if (region.width() > pixels.width() - 1 || region.height() > pixels.height() - 1) {
        stampMarks(*this, region, pixels, samples);
    }
    legend.bands = 0;

    constexpr int roomForNumber = 44;
    if (!marksElements && pixels.width() > roomForNumber * region.width())
        heatmap.overlay.numbers = numbersInCells(*this, region, legend);
}

Sheet Sheet::kept() const {
    if (layout.elements > manyElements)
        return {};
    auto values = std::make_shared<std::vector<double>>(layout.elements);
    std::ranges::generate(*values, [this, element = qint64{0}]() mutable { return valueAt(element++); });
    return {layout, [values](qint64 element) { return (*values)[element]; }, quantity, remark, marksElements};
}

} // namespace warpfield::workshop
