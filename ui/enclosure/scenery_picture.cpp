#include "ui/enclosure/scenery_picture.h"

#include "engine/simulations/enclosure/display/raster.h"
#include "ui/shading.h"

#include <QPainter>

#include <cmath>

namespace warpfield {
namespace {

/// Looks values up on a colour bar.
class ColourBar {
public:
    ColourBar(const Legend& legend, ColourMap map)
        : legend_(legend),
          ramp_(reinterpret_cast<const QRgb*>(colourRamp(map).constBits()), colourRamp(map).width()) {}

    QRgb operator()(double value) const {
        const double level = std::clamp((value - legend_.low) / (legend_.high - legend_.low), 0.0, 1.0);
        return ramp_[qRound(level * static_cast<double>(ramp_.size() - 1))];
    }

private:
    const Legend& legend_;
    std::span<const QRgb> ramp_;
};

/// As resources/shaders/surface.frag does on the GPU.
QImage colourSurfaces(const Scenery& scenery, const Raster& raster, const OrbitView& view,
                      const SceneryLook& look, double detail) {
    const ColourBar ofWalls(scenery.legend, look.wallColours);
    const ColourBar ofSection(scenery.sectionLegend, look.sectionColours);
    const QRgb background = look.background().rgb();
    const double hatch = SceneryLook::hatchPixels * look.lineWidth * detail;
    const auto colourAt = [&](int x, int y) {
        const Sight& sight = raster.at(x, y);
        if (sight.face < 0)
            return sight.face == Sight::section ? ofSection(sight.value) : background;
        const rays::Face& face = scenery.mesh().faces[sight.face];
        const bool mirror = std::isnan(sight.value);
        if (!mirror && !scenery.isMuted(face))
            return ofWalls(sight.value);
        const bool onStripe = mirror && std::fmod(x + y, hatch) < hatch / 6;
        return (onStripe ? look.hatch() : look.blank(std::abs(dot(face.normal, view.axes().w)))).rgb();
    };
    QImage image(view.canvas().toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x)
            row[x] = colourAt(x, y);
    }
    return image;
}

QList<QLineF> visibleMeshLines(const Scenery& scenery, const Raster& raster, const OrbitView& view) {
    const rays::Mesh& mesh = scenery.mesh();
    QList<QLineF> lines;
    for (const rays::Face& face : mesh.faces)
        for (int side = 0; side < 3 && scenery.showsFrom(face, view.axes().w); ++side)
            if (const int from = face.corners[side], to = face.corners[(side + 1) % 3];
                from < to) // Each once.
                raster.addVisibleParts({mesh.nodes[from], mesh.nodes[to]}, scenery.isHighlighted(face),
                                       lines);
    return lines;
}

void paintStrokes(QPainter& painter, const Strokes& strokes, const Raster& raster, const OrbitView& view,
                  double detail) {
    QList<QLineF> whole;
    QList<QLineF> visible;
    for (const Edge& edge : *strokes.edges) {
        if (!edge.showsFrom(view.axes().w))
            continue;
        raster.addVisibleParts(edge, strokes.highlighted, visible);
        if (strokes.whereHidden > 0)
            whole << QLineF(view.pixelOf(edge.from), view.pixelOf(edge.to));
    }
    painter.setPen(QPen(strokes.colour, strokes.width * detail, Qt::SolidLine, Qt::FlatCap));
    painter.setOpacity(strokes.whereHidden);
    painter.drawLines(whole);
    painter.setOpacity(1);
    painter.drawLines(visible);
}

} // namespace

void paintScenery(QPainter& painter, const Scenery& scenery, const Camera& camera, QSizeF canvas,
                  const SceneryLook& look, double detail) {
    const QRect pixels({}, (canvas * detail).toSize().expandedTo({1, 1}));
    const OrbitView view(scenery.mesh(), camera, pixels.size());
    const Raster raster(scenery, view, pixels);
    painter.save();
    painter.scale(1 / detail, 1 / detail);
    painter.setClipRect(pixels);
    painter.drawImage(pixels, colourSurfaces(scenery, raster, view, look, detail));
    painter.setRenderHint(QPainter::Antialiasing);
    if (look.meshEdges) {
        painter.setPen(QPen(SceneryLook::meshInk, look.lineWidth * detail, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(visibleMeshLines(scenery, raster, view));
    }
    for (const Strokes& strokes : look.strokesOf(scenery))
        paintStrokes(painter, strokes, raster, view, detail);
    painter.restore();
}

} // namespace warpfield
