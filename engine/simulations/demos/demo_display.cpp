// What a window or a picture shows of a small scene.
#include "engine/core/meanings.h"
#include "engine/core/parameters.h"
#include "engine/formats/recording_file.h"
#include "engine/simulations/demos/demo.h"

#include <cmath>

namespace warpfield {
namespace {

/// A row about as long as the picture is tall, and such that every block is a rectangle.
int foldedRowLength(int integers, int blockThreads) {
    const int square = qRound(std::sqrt(integers));
    int length = roundUp(square, blockThreads);
    for (int part = length - 1; square < blockThreads && part >= square; --part)
        length = blockThreads % part == 0 ? part : length;
    return length;
}

/// The axes count from 1, and a value fills the unit square around its indices.
int cellAt(double position, int cells) {
    return std::clamp(qRound(position) - 1, 0, cells - 1);
}

} // namespace

QString Demo::caption() const {
    const auto [x, y, z] = setup_.size;
    if (setup_.scene == demos::Scene::TinyKernels)
        return QString("%1 launches of %2 integers, %3")
            .arg(countText(setup_.rounds), countText(x), valueText(settings_, "launch"));
    if (setup_.scene == demos::Scene::ThreeSteps)
        return QString("%1 × %2 points, %3 rounds, %4")
            .arg(x)
            .arg(y)
            .arg(setup_.rounds)
            .arg(valueText(settings_, "launch"));
    return QString("%1 × %2 × %3 points, %4").arg(x).arg(y).arg(z).arg(valueText(settings_, "memory"));
}

Demo::Sheet Demo::sheet() const {
    const demos::Setup& setup = answer_.setup;
    const demos::Extent stored = setup.stored();
    if (setup_.scene != demos::Scene::TinyKernels)
        return {stored.x, stored.y, qRound(own().slicePosition * (setup.size.z - 1))};
    const int columns = foldedRowLength(setup.size.x, setup.block().x);
    return {columns, divideUp(setup.threads().x, columns), 0, true};
}

LaunchShape Demo::launchShape() const {
    LaunchShape shape = experiment_->shape();
    const Sheet view = sheet();
    const demos::Extent block = setup_.block();
    const int width = view.folded ? std::min(block.x, view.columns) : block.x;
    const int height = view.folded ? block.x / width : block.y;
    shape.nx = view.folded ? view.columns : setup_.size.x;
    shape.ny = view.folded ? divideUp(setup_.size.x, view.columns) : setup_.size.y;
    shape.threadPerPoint = true;
    shape.tile = [width, height, across = divideUp(shape.nx, width),
                  up = divideUp(shape.ny, height)](std::int64_t number) {
        const auto i = static_cast<int>(number % across) * width;
        const auto j = static_cast<int>(number / across % up) * height;
        return Tile{i, i + width, j, j + height};
    };
    return shape;
}

double Demo::shownAt(const std::array<int, 3>& point) const {
    const auto [i, j, k] = point;
    const demos::Setup& setup = answer_.setup;
    const bool inside = setup.size.holds(i, j, k);
    if (!inside && (!setup.stored().holds(i, j, k) || valueAt(0, point) == 0))
        return std::nan("");
    if (own().view != DemoView::Difference)
        return valueAt(own().view == DemoView::Product ? 1 : 0, point);
    if (steps() == 0) // Nothing is right or wrong before the run.
        return std::nan("");
    // Nothing belongs in the padding, so all of a stray value is a difference.
    return std::abs(valueAt(0, point) - (inside ? demos::exactValue(setup, 0, i, j, k) : 0));
}

Legend Demo::legend() const {
    const Sheet view = sheet();
    const bool nested = setup_.scene == demos::Scene::NestedStruct;
    Legend legend;
    legend.domain = {0.5, view.columns + 0.5, 0.5, view.rows + 0.5};
    legend.xLabel = view.folded ? "integer in its row" : "i";
    legend.yLabel = view.folded ? "row" : "j";
    legend.quantity = own().view == DemoView::Difference ? "|difference|"
                      : nested                           ? valueText(settings_, "view")
                                                         : "value";
    legend.bands = 0;
    if (nested)
        legend.remark = QString("k = %1").arg(view.slice + 1);
    if (own().view == DemoView::Difference && steps() == 0)
        legend.remark = "Not run yet";
    return legend;
}

void Demo::draw(const Viewport& viewport, Heatmap& heatmap) const {
    heatmap.legend = legend();
    heatmap.overlay = {};
    const Sheet view = sheet();
    if (!setup_.guarded() && !view.folded) { // Where the array ends, and the padding begins.
        const QPointF end(setup_.size.x + 0.5, setup_.size.y + 0.5);
        heatmap.overlay.outline = {{{0.5, end.y()}, end}, {{end.x(), 0.5}, end}};
    }
    const Region region = viewport.region.value_or(heatmap.legend.domain);
    const QSize pixels = viewport.pixels.expandedTo({2, 2});
    float* samples = heatmap.picture.prepare<Picture::HostMemory>(pixels.width(), pixels.height());
    double highest = 0;
    for (int y = 0; y < pixels.height(); ++y) {
        const int row = cellAt(region.bottom + region.height() * y / (pixels.height() - 1), view.rows);
        for (int x = 0; x < pixels.width(); ++x) {
            const int column = cellAt(region.left + region.width() * x / (pixels.width() - 1), view.columns);
            const double value = shownAt(view.pointAt(column, row));
            highest = std::fmax(highest, value);
            *samples++ = static_cast<float>(value);
        }
    }
    const double step = niceCeiling(highest / 10);
    heatmap.legend.high = std::max(step * std::ceil(highest / step), step);
    heatmap.covers = region;
    heatmap.isGridPoints = false;
}

std::vector<Readout> Demo::readouts() const {
    const double seconds = Demo::seconds();
    const auto time = [&](double divisor) { return seconds > 0 ? durationText(seconds / divisor) : "–"; };
    const auto found = [&](qint64 count) { return steps() > 0 ? countText(count) : "–"; };
    const bool tiny = setup_.scene == demos::Scene::TinyKernels;
    const Readout part =
        setup_.scene == demos::Scene::NestedStruct
            ? Readout{"Bytes moved", bytesText(answer_.traffic.bytes),
                      "The struct and its arrays, there and back. Managed memory moves them in whole pages."}
            : Readout{tiny ? "Time per pass" : "Time per step", time(setup_.rounds * setup_.stepsOfRound()),
                      "For one pass over all the values, with its launch or its barrier."};
    return {
        {"Time per run", time(1),
         "The median of five runs after a warm-up. It leaves out the capture of a graph."},
        part,
        {"Launches", countText(launchesPerRun()), "Kernels in a run."},
        {"Mismatches", found(answer_.audit.mismatches), "Values that differ from the exact answer."},
        {"Stray writes", found(answer_.audit.strayWrites), "Writes past the end, which the padding caught."},
        {"Blocks", countText(experiment_->shape().blocks),
         "In each launch. A pass that would take too long shares them among several."}};
}

std::vector<Table> Demo::tables() const {
    std::vector<Table> tables;
    if (setup_.scene == demos::Scene::NestedStruct && steps() > 0) {
        Table& table = tables.emplace_back(
            Table{"Pointers", {"In the kernel", "Address", "Points into"}, {}, Table::Role::Aside});
        for (const demos::Pointer& pointer : answer_.traffic.pointers)
            table.rows.push_back({("state->" + pointer.name).c_str(),
                                  "0x" + QString::number(reinterpret_cast<quintptr>(pointer.address), 16),
                                  pointer.place.c_str()});
    }
    if (processor_ == Processor::Cpu)
        if (const std::optional<Table> recorded =
                recordedTimes(settings_.type->name, settings_.type->lab(settings_).raceKey))
            tables.push_back(*recorded);
    return tables;
}

void Demo::describe(const Viewport& viewport, Frame& frame) const {
    if (viewport.cursor) {
        const Sheet view = sheet();
        const auto point =
            view.pointAt(cellAt(viewport.cursor->x(), view.columns), cellAt(viewport.cursor->y(), view.rows));
        const double value = shownAt(point);
        const char* whyBlank =
            answer_.setup.size.holds(point[0], point[1], point[2]) ? "not run yet" : "past the end";
        frame.underCursor = QString("i = %1   ").arg(point[0] + 1) +
                            (view.folded ? QString() : QString("j = %1   ").arg(point[1] + 1)) +
                            (std::isnan(value) ? whyBlank : legend().quantity + " = " + exactText(value));
    }

    frame.threads = {.origin = 1, .foldedRow = sheet().folded ? setup_.size.x : 0};
    if (setup_.scene == demos::Scene::NestedStruct)
        frame.threads.busyInDepth =
            1.0 * setup_.size.z / roundUp(setup_.size.z, demos::blockDepth(settings_.block));
    frame.readouts = readouts();
    frame.tables = tables();
}

Timing Demo::timing(double /*secondsPerStep*/) const {
    const double seconds = Demo::seconds();
    const QString how =
        setup_.scene == demos::Scene::NestedStruct
            ? valueText(settings_, "memory")
            : countText(setup_.rounds) + (setup_.scene == demos::Scene::ThreeSteps ? " rounds" : " launches");
    return {
        QStringList{valueText(settings_, "size"), how, describeExecution(settings_, processor_)}.join(" · "),
        launchesPerRun() > 0 ? seconds : 0, seconds > 0 ? 1 / seconds : 0, "runs/s"};
}

} // namespace warpfield
