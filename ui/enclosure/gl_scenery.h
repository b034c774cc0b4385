// Draws the scenery with OpenGL. Shapes go to the GPU once, and after that only their values.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "ui/enclosure/scenery_look.h"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>

#include <map>

namespace warpfield {

/// Its context must be current whenever it is made, used or destroyed.
class GlScenery final : private QOpenGLExtraFunctions {
public:
    GlScenery();

    /// `view` counts in the framebuffer's pixels, of which `pixelRatio` make one of the look's.
    void draw(const std::shared_ptr<const Scenery>& scenery, const OrbitView& view, const SceneryLook& look,
              double pixelRatio);

private:
    /// Triangles or edges on the GPU.
    struct Batch {
        QOpenGLVertexArrayObject layout;
        QOpenGLBuffer shape;
        QOpenGLBuffer values; ///< Only triangles have them.
        int count = 0;        ///< Of corners, or of edges.
    };

    void upload(const std::shared_ptr<const Scenery>& scenery);
    /// Fills a buffer with rows of `columns` attributes, each of `floats` numbers, from the location `first`.
    void fill(QOpenGLBuffer& buffer, const std::vector<float>& numbers, int first, int columns, int floats);
    void uploadCorners(Batch& batch, const std::vector<float>& corners);
    void uploadValues(Batch& batch, const std::vector<float>& values);
    Batch& batchOf(const Scenery::Edges& edges);

    void aim(QOpenGLShaderProgram& program, const OrbitView& view) const;
    void drawSurface(Batch& batch, const Legend& legend, ColourMap colours);
    void drawStrokes(const Strokes& strokes, double pixelRatio);

    QOpenGLShaderProgram surfaceProgram_;
    QOpenGLShaderProgram edgeProgram_;
    std::map<ColourMap, std::unique_ptr<QOpenGLTexture>> ramps_;
    std::shared_ptr<const Scenery> uploaded_;
    Batch walls_;
    Batch section_;
    std::map<Scenery::Edges, Batch> edges_;
};

} // namespace warpfield
