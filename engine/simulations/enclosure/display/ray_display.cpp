#include "engine/simulations/enclosure/display/ray_display.h"

#include "engine/simulations/enclosure/display/orbit_view.h"

#include <cmath>

namespace warpfield {
namespace {

struct Scale {
    const char* symbol;
    const char* unit;
    double factor; ///< From SI.

    [[nodiscard]] QString label() const { return QString("%1, %2").arg(symbol, unit); }
    [[nodiscard]] QString reading(double value) const {
        return QString("%1 = %2 %3").arg(symbol).arg(value, 0, 'g', 5).arg(unit);
    }
};

Scale scaleOf(RayView view) {
    switch (view) {
    case RayView::Incident: return {"G", "kW/m²", 1e-3};
    case RayView::Source: return {"div q", "kW/m³", 1e-3};
    case RayView::Error: return {"± G", "kW/m²", 1e-3};
    case RayView::Temperature: return {"T", "K", 1};
    case RayView::Walls: break;
    }
    return {"flux", "kW/m²", 1e-3};
}

QString axisName(int axis) {
    return QChar("xyz"[axis]);
}

/// Round limits keep the colour bar still while the noise settles.
void fitColourBar(std::span<const float> values, Legend& legend) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const double value : values) { // NaN passes neither test.
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    if (low > high)
        return;
    const bool flat = high - low <= 1e-6 * std::abs(high);
    const double step = niceCeiling((flat ? std::abs(high) : high - low) / 10);
    legend.low = step * (std::floor(low / step) - (flat && low != 0 ? 1 : 0));
    legend.high = step * (std::ceil(high / step) + (flat ? 1 : 0));
    legend.bands = flat ? 0 : qRound((legend.high - legend.low) / step);
}

/// Where no ray has been cast yet, the mesh takes the lowest colour, so that its shape shows from the start.
void fillUnknown(std::span<float> values, Legend& legend) {
    const auto unknown = [](float value) { return std::isnan(value); };
    if (std::ranges::none_of(values, unknown))
        return;
    std::ranges::replace_if(values, unknown, static_cast<float>(legend.low));
    legend.remark += "; dark: no rays yet";
    legend.bands = 0;
}

QSize samplesFor(const Viewport& viewport) {
    return viewport.pixels.expandedTo({2, 2});
}

rays::Plane planeOf(const RayMoment& moment) {
    const int axis = moment.settings.sliceAxis;
    return {axis, std::lerp(moment.mesh().lowest[axis], moment.mesh().highest[axis],
                            moment.settings.slicePosition)};
}

double nodeValue(const RayMoment& moment, std::size_t node) {
    const Findings& found = moment.findings;
    const double factor = scaleOf(moment.settings.view).factor;
    switch (moment.settings.view) {
    case RayView::Source: return factor * found.node(node).source.value;
    case RayView::Error: return factor * found.node(node).incident.error;
    case RayView::Temperature: return factor * moment.findings.node(node).temperature.value;
    default: return factor * found.node(node).incident.value;
    }
}

} // namespace

void RayDisplay::draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap) {
    heatmap.legend = {.quantity = scaleOf(moment.settings.view).label(),
                      .remark = moment.problem().geometry->summary()};
    heatmap.overlay = {};
    heatmap.isGridPoints = false;
    if (moment.settings.view == RayView::Walls)
        drawWalls(moment, viewport, heatmap);
    else
        drawSlice(moment, viewport, heatmap);
}

void RayDisplay::drawSlice(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap) {
    const rays::Mesh& mesh = moment.mesh();
    const rays::Plane cut = planeOf(moment);
    Legend& legend = heatmap.legend;
    legend.domain = {mesh.lowest[cut.across()], mesh.highest[cut.across()], mesh.lowest[cut.up()],
                     mesh.highest[cut.up()]};
    legend.xLabel =
        QString("%1 in m, at %2 = %3 m").arg(axisName(cut.across()), axisName(cut.normal)).arg(cut.position);
    legend.yLabel = axisName(cut.up());
    const Region& region = heatmap.covers = viewport.region.value_or(legend.domain);

    const QSize samples = samplesFor(viewport);
    const rays::SliceGrid grid{cut,        region.left,     region.right,    region.bottom,
                               region.top, samples.width(), samples.height()};
    if (!painter_)
        painter_ = rays::makeSlicePainter(moment.processor, mesh);
    if (slice_.samples.empty() || slice_.grid != grid) {
        slice_ = rays::cutSlice(mesh, grid);
        painter_->use(slice_);
    }

    std::vector<float> values(mesh.nodes.size());
    for (std::size_t node = 0; node < values.size(); ++node)
        values[node] = static_cast<float>(nodeValue(moment, node));
    fitColourBar(values, legend);
    fillUnknown(values, legend);
    painter_->paint(values, heatmap.picture);
    if (moment.settings.meshEdges)
        for (const auto& [from, to] : slice_.edges)
            heatmap.overlay.mesh.emplace_back(from.x, from.y, to.x, to.y);
}

void RayDisplay::drawWalls(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap) {
    const rays::Mesh& mesh = moment.mesh();
    const OrbitView view(mesh, moment.settings.camera);
    heatmap.legend.domain = OrbitView::domain;
    heatmap.legend.spatial = true;
    heatmap.covers = viewport.region.value_or(OrbitView::domain);

    const Findings found = moment.findings;
    std::vector<float> fluxes(mesh.faces.size());
    for (std::size_t face = 0; face < fluxes.size(); ++face)
        fluxes[face] = static_cast<float>(scaleOf(RayView::Walls).factor * found.flux(face).value);
    fitColourBar(fluxes, heatmap.legend);
    fillUnknown(fluxes, heatmap.legend);
    const QSize samples = samplesFor(viewport);
    std::ranges::transform(view.visibleFaces(heatmap.covers, samples),
                           heatmap.picture.prepare<Picture::HostMemory>(samples.width(), samples.height()),
                           [&](int face) { return face < 0 ? std::nanf("") : fluxes[face]; });

    if (moment.settings.meshEdges)
        heatmap.overlay.mesh = view.meshLines();
    if (!creases_)
        creases_ = creases(mesh);
    for (const auto& [from, to] : *creases_)
        heatmap.overlay.outline.push_back(view.line(mesh.nodes[from], mesh.nodes[to]));
    if (!moment.settings.paths)
        return;
    for (const std::vector<rays::Point>& path : paths(moment))
        for (std::size_t corner = 1; corner < path.size(); ++corner)
            heatmap.overlay.paths.push_back(view.line(path[corner - 1], path[corner]));
}

const std::vector<std::vector<rays::Point>>& RayDisplay::paths(const RayMoment& moment) {
    if (!paths_.empty() && pathsFrom_ == moment.settings.pathsFrom)
        return paths_;
    const rays::Mesh& mesh = moment.mesh();
    const rays::Point wanted = moment.settings.pathsFrom.value_or(mesh.centre());
    std::optional<rays::Location> start = mesh.locate(wanted);
    if (!start) {
        const auto distance = [&](int cell) { return length(mesh.centroid(cell) - wanted); };
        int nearest = 0;
        for (int cell = 1; cell < std::ssize(mesh.cells); ++cell)
            nearest = distance(cell) < distance(nearest) ? cell : nearest;
        start = {nearest, {0.25, 0.25, 0.25, 0.25}};
    }
    const rays::Emitter emitter = rays::pointEmitter(mesh, *start, 0);
    constexpr int shownPaths = 6;
    pathsFrom_ = moment.settings.pathsFrom;
    return paths_ = rays::tracePaths(mesh, moment.problem().enclosure, emitter, moment.seed, shownPaths);
}

void RayDisplay::describeCursor(const RayMoment& moment, QPointF cursor, Frame& frame) {
    const rays::Mesh& mesh = moment.mesh();
    const Scale scale = scaleOf(moment.settings.view);
    const auto tell = [&](rays::Point point, const QString& what, double value) {
        frame.pointUnderCursor = pointText(point);
        const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(mesh.diameter()))));
        const auto text = [&](double metres) { return QString::number(metres, 'f', decimals); };
        frame.underCursor = QString("(%1, %2, %3) m   ").arg(text(point.x), text(point.y), text(point.z)) +
                            what + scale.reading(value);
    };
    if (moment.settings.view == RayView::Walls) {
        if (const auto hit = OrbitView(mesh, moment.settings.camera).pick(cursor))
            tell(hit->point, QString::fromStdString(mesh.wallNames[mesh.faces[hit->face].wall]) + ": ",
                 scale.factor * moment.findings.flux(hit->face).value);
        return;
    }

    const auto& [grid, samples, edges] = slice_;
    const auto nearest = [](double fraction, int count) {
        return qRound(std::clamp(fraction, 0.0, 1.0) * (count - 1));
    };
    const rays::SliceSample sample =
        samples[nearest((cursor.y() - grid.bottom) / (grid.top - grid.bottom), grid.height) * grid.width +
                nearest((cursor.x() - grid.left) / (grid.right - grid.left), grid.width)];
    if (sample.cell < 0)
        return;
    const auto [b, c, d] = sample.weights.as<double>();
    const rays::Location location{sample.cell, {1 - b - c - d, b, c, d}};
    double value = 0;
    for (int corner = 0; corner < 4; ++corner)
        value += location.weights[corner] * nodeValue(moment, mesh.cells[sample.cell][corner]);
    std::array<double, 3> point{};
    point[grid.plane.across()] = cursor.x();
    point[grid.plane.up()] = cursor.y();
    point[grid.plane.normal] = grid.plane.position;
    tell({point[0], point[1], point[2]}, {}, value);
}

void RayDisplay::describe(const RayMoment& moment, const Viewport& viewport, Frame& frame) {
    if (viewport.cursor)
        describeCursor(moment, *viewport.cursor, frame);
}

} // namespace warpfield
