#include "engine/simulations/enclosure/display/slice_display.h"

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "engine/simulations/enclosure/display/scale.h"
#include "engine/simulations/enclosure/display/slice_field.h"

#include <cmath>

namespace warpfield {
namespace {

QString axisName(int axis) {
    return QChar("xyz"[axis]);
}

bool liesIn(const rays::Plane& plane, const std::array<rays::Point, 2>& line, const rays::Mesh& mesh) {
    return std::ranges::all_of(line, [&](rays::Point end) {
        return std::abs(end[plane.normal] - plane.position) < 1e-4 * mesh.diameter();
    });
}

void paintCells(const rays::Slice& slice, std::span<const float> values, Picture& picture) {
    std::ranges::transform(slice.samples,
                           picture.prepare<Picture::HostMemory>(slice.grid.width, slice.grid.height),
                           [&](const rays::SliceSample& sample) {
                               return sample.cell < 0 ? std::nanf("") : values[sample.cell];
                           });
}

} // namespace

rays::Point pointOn(const rays::Plane& plane, QPointF place) {
    return place.x() * axisDirection(plane.across()) + place.y() * axisDirection(plane.up()) +
           plane.position * axisDirection(plane.normal);
}

void SliceDisplay::draw(const RayMoment& moment, const Viewport& viewport, Heatmap& heatmap) {
    const rays::Mesh& mesh = moment.mesh();
    const rays::Plane cut = planeOf(moment.settings, mesh);
    const SliceField field(moment, moment.settings.view);
    Legend& legend = heatmap.legend = field.legend;
    legend.domain = {mesh.lowest[cut.across()], mesh.highest[cut.across()], mesh.lowest[cut.up()],
                     mesh.highest[cut.up()]};
    legend.xLabel =
        QString("%1 in m, at %2 = %3 m").arg(axisName(cut.across()), axisName(cut.normal)).arg(cut.position);
    legend.yLabel = axisName(cut.up());
    const Region& region = heatmap.covers = viewport.region.value_or(legend.domain);

    const QSize samples = viewport.pixels.expandedTo({2, 2});
    const rays::SliceGrid grid{cut,        region.left,     region.right,    region.bottom,
                               region.top, samples.width(), samples.height()};
    if (!painter_)
        painter_ = rays::makeSlicePainter(moment.processor, mesh);
    if (slice_.samples.empty() || slice_.grid != grid) {
        slice_ = rays::cutSlice(mesh, grid);
        painter_->use(slice_);
    }
    if (field.onCells)
        paintCells(slice_, field.values, heatmap.picture);
    else
        painter_->paint(field.values, heatmap.picture);

    if (const auto& line = moment.settings.profile; line && liesIn(cut, *line, mesh)) {
        const auto [from, to] = *line;
        heatmap.overlay.profile = {from[cut.across()], from[cut.up()], to[cut.across()], to[cut.up()]};
    }
    if (moment.settings.meshEdges)
        for (const auto& [from, to] : slice_.edges)
            heatmap.overlay.mesh.emplace_back(from.x, from.y, to.x, to.y);
}

void SliceDisplay::describeCursor(const RayMoment& moment, QPointF cursor, Frame& frame) const {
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
    const RayView view = moment.settings.view;
    const rays::Point point = pointOn(grid.plane, cursor);
    frame.pointUnderCursor = pointText(point);
    frame.underCursor =
        placeText(point, moment.mesh()) + "   " +
        scaleOf(view).reading(gasValueAt(moment, view, {sample.cell, {1 - b - c - d, b, c, d}}));
}

} // namespace warpfield
