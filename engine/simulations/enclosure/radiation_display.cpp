// What a window or a picture shows of a run of rays.
#include "engine/core/meanings.h"
#include "engine/core/parameters.h"
#include "engine/simulations/enclosure/orbit_view.h"
#include "engine/simulations/enclosure/radiation.h"

#include <QFileInfo>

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

} // namespace

QString Radiation::caption() const {
    const QString shape =
        own().mesh.isEmpty() ? valueText(settings_, "shape") : QFileInfo(own().mesh).fileName();
    return shape + ", " + position();
}

rays::Plane Radiation::plane() const {
    const int axis = own().sliceAxis;
    return {axis,
            std::lerp(problem_.mesh().lowest[axis], problem_.mesh().highest[axis], own().slicePosition)};
}

double Radiation::nodeValue(const Findings& found, std::size_t node) const {
    const double factor = scaleOf(own().view).factor;
    switch (own().view) {
    case RayView::Source: return factor * found.node(node).source.value;
    case RayView::Error: return factor * found.node(node).incident.error;
    case RayView::Temperature: return factor * problem_.gasAtNodes[node].kelvin;
    default: return factor * found.node(node).incident.value;
    }
}

void Radiation::draw(const Viewport& viewport, Heatmap& heatmap) const {
    heatmap.legend = {.quantity = scaleOf(own().view).label(), .remark = problem_.geometry->summary()};
    heatmap.overlay = {};
    heatmap.isGridPoints = false;
    if (own().view == RayView::Walls)
        drawWalls(viewport, heatmap);
    else
        drawSlice(viewport, heatmap);
}

void Radiation::drawSlice(const Viewport& viewport, Heatmap& heatmap) const {
    const rays::Mesh& mesh = problem_.mesh();
    const rays::Plane cut = plane();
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
    if (!drawCache_.painter)
        drawCache_.painter = rays::makeSlicePainter(processor_, mesh);
    if (drawCache_.slice.samples.empty() || drawCache_.slice.grid != grid) {
        drawCache_.slice = rays::cutSlice(mesh, grid);
        drawCache_.painter->use(drawCache_.slice);
    }

    const Findings found = findings();
    std::vector<float> values(mesh.nodes.size());
    for (std::size_t node = 0; node < values.size(); ++node)
        values[node] = static_cast<float>(nodeValue(found, node));
    fitColourBar(values, legend);
    fillUnknown(values, legend);
    drawCache_.painter->paint(values, heatmap.picture);
    if (own().meshEdges)
        for (const auto& [from, to] : drawCache_.slice.edges)
            heatmap.overlay.mesh.emplace_back(from.x, from.y, to.x, to.y);
}

void Radiation::drawWalls(const Viewport& viewport, Heatmap& heatmap) const {
    const rays::Mesh& mesh = problem_.mesh();
    const OrbitView view(mesh, own().camera);
    heatmap.legend.domain = OrbitView::domain;
    heatmap.legend.spatial = true;
    heatmap.covers = viewport.region.value_or(OrbitView::domain);

    const Findings found = findings();
    std::vector<float> fluxes(mesh.faces.size());
    for (std::size_t face = 0; face < fluxes.size(); ++face)
        fluxes[face] = static_cast<float>(scaleOf(RayView::Walls).factor * found.flux(face).value);
    fitColourBar(fluxes, heatmap.legend);
    fillUnknown(fluxes, heatmap.legend);
    const QSize samples = samplesFor(viewport);
    std::ranges::transform(view.visibleFaces(heatmap.covers, samples),
                           heatmap.picture.prepare<Picture::HostMemory>(samples.width(), samples.height()),
                           [&](int face) { return face < 0 ? std::nanf("") : fluxes[face]; });

    if (own().meshEdges)
        heatmap.overlay.mesh = view.meshLines();
    if (!drawCache_.creases)
        drawCache_.creases = creases(mesh);
    for (const auto& [from, to] : *drawCache_.creases)
        heatmap.overlay.outline.push_back(view.line(mesh.nodes[from], mesh.nodes[to]));
    if (!own().paths)
        return;
    for (const std::vector<rays::Point>& path : paths())
        for (std::size_t corner = 1; corner < path.size(); ++corner)
            heatmap.overlay.paths.push_back(view.line(path[corner - 1], path[corner]));
}

const std::vector<std::vector<rays::Point>>& Radiation::paths() const {
    if (!drawCache_.paths.empty() && drawCache_.pathsFrom == own().pathsFrom)
        return drawCache_.paths;
    const rays::Mesh& mesh = problem_.mesh();
    const rays::Point wanted = own().pathsFrom.value_or(mesh.centre());
    rays::Emitter emitter;
    if (const auto location = mesh.locate(wanted)) {
        emitter = rays::pointEmitter(mesh, *location, 0);
    } else {
        const auto nearest =
            std::ranges::min_element(mesh.nodes, {}, [&](rays::Point node) { return length(node - wanted); });
        emitter = problem_.emitters[mesh.faces.size() + (nearest - mesh.nodes.begin())];
    }
    constexpr int shownPaths = 6;
    drawCache_.pathsFrom = own().pathsFrom;
    return drawCache_.paths = rays::tracePaths(mesh, problem_.enclosure, emitter, method().seed, shownPaths);
}

void Radiation::describeCursor(QPointF cursor, Frame& frame) const {
    const rays::Mesh& mesh = problem_.mesh();
    const Scale scale = scaleOf(own().view);
    const auto tell = [&](rays::Point point, const QString& what, double value) {
        frame.pointUnderCursor = pointText(point);
        const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(mesh.diameter()))));
        const auto text = [&](double metres) { return QString::number(metres, 'f', decimals); };
        frame.underCursor = QString("(%1, %2, %3) m   ").arg(text(point.x), text(point.y), text(point.z)) +
                            what + scale.reading(value);
    };
    if (own().view == RayView::Walls) {
        if (const auto hit = OrbitView(mesh, own().camera).pick(cursor))
            tell(hit->point, QString::fromStdString(mesh.wallNames[mesh.faces[hit->face].wall]) + ": ",
                 scale.factor * findings().flux(hit->face).value);
        return;
    }

    const auto& [grid, samples, edges] = drawCache_.slice;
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
        value += location.weights[corner] * nodeValue(findings(), mesh.cells[sample.cell][corner]);
    std::array<double, 3> point{};
    point[grid.plane.across()] = cursor.x();
    point[grid.plane.up()] = cursor.y();
    point[grid.plane.normal] = grid.plane.position;
    tell({point[0], point[1], point[2]}, {}, value);
}

Timing Radiation::timing(double secondsPerStep) const {
    QStringList parts{countText(std::ssize(problem_.mesh().cells)) + " cells",
                      describeExecution(settings_, processor_)};
    if (own().generator != rays::Generator::Philox)
        parts << valueText(settings_, "generator");
    return {parts.join(" · "), secondsPerStep,
            secondsPerStep > 0 ? 1e-6 * rays::sequencesPerEmitter * emitters() / secondsPerStep : 0,
            "Mray/s"};
}

void Radiation::describe(const Viewport& viewport, Frame& frame) const {
    if (viewport.cursor)
        describeCursor(*viewport.cursor, frame);

    const Balance balance = findings().balance();
    const Sample& latest = run_.latest;
    frame.readouts = {
        {"Rays a node", countText(run_.raysEach), "From each node, and from each wall triangle."},
        {"Million rays/s", frame.timing.secondsPerStep > 0 ? roundedText(frame.timing.rate) : "–",
         "Rays only: no warm-up, no drawing, no waiting for the pace."},
        {"Lost rays", countText(static_cast<qint64>(caster_->lost())),
         "Rays that had to be given up on the way."},
        {"Error of G, W/m²", latest.count > 0 ? roundedText(latest.values[0]) : "–",
         "The standard error of G: its root mean square over the nodes."},
        {"Gas loses, kW", roundedText(balance.gasLoses.value / 1e3),
         "div q, summed over the nodes. A finer mesh makes this sum more exact."},
        {"Walls gain, kW", roundedText(balance.wallsGain.value / 1e3),
         "The net flux, summed over the walls."},
    };
    if (const std::optional<TallyLoss> loss = tallyLoss(); loss && settings_.mistake != Mistake::OneSeed)
        frame.readouts[2] = {"Lost in tallies", roundedText(100 * loss->share) + "%",
                             "The part of the energy that the rays carried which the tallies miss."};
    frame.tables = tables(balance);

    std::vector<Sample> samples = run_.history.outline();
    if (latest.count > (samples.empty() ? 0 : samples.back().count))
        samples.push_back(latest);
    for (Sample& sample : samples)
        sample.values.push_back(samples[0].values[0] * std::sqrt(static_cast<double>(samples[0].count) /
                                                                 static_cast<double>(sample.count)));
    frame.convergence = convergencePlot("rays", {"error of G, W/m²", "1/√N"}, samples);
    frame.convergence.x.logarithmic = true;
    frame.convergence.series.back().role = Series::Role::Guide;
}

} // namespace warpfield
