#include "ui/enclosure/gl_scenery.h"

#include "ui/shading.h"

#include <QMatrix4x4>

namespace warpfield {
namespace {

/// Single precision is enough for places that are counted from the middle of the mesh, in its diameters.
rays::Point reduced(rays::Point point, const rays::Mesh& mesh) {
    return 1 / mesh.diameter() * (point - mesh.centre());
}

void append(std::vector<float>& numbers, std::initializer_list<rays::Point> vectors) {
    for (const rays::Point& vector : vectors) {
        const auto [x, y, z] = vector.as<float>();
        numbers.insert(numbers.end(), {x, y, z});
    }
}

/// A place and a normal for each.
std::vector<float> cornersOfWalls(const rays::Mesh& mesh) {
    std::vector<float> corners;
    for (const rays::Face& face : mesh.faces)
        for (int corner = 0; corner < 3; ++corner)
            append(corners, {reduced(mesh.nodes[face.corners[corner]], mesh), face.normal});
    return corners;
}

/// A slice has no normal, since it is seen from both sides.
std::vector<float> cornersOfSection(const Section& section, const rays::Mesh& mesh) {
    std::vector<float> corners;
    for (const Section::Corner& corner : section.corners)
        append(corners, {reduced(corner.at, mesh), {}});
    return corners;
}

/// A value and an emphasis for each corner, as resources/shaders/surface.vert takes them.
std::vector<float> valuesOfWalls(const Scenery& scenery) {
    const std::vector<rays::Face>& faces = scenery.mesh().faces;
    std::vector<float> values;
    values.reserve(6 * faces.size());
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const float flux = scenery.fluxes[face];
        const float emphasis = scenery.isHighlighted(faces[face]) ? 1.0F
                               : scenery.isMuted(faces[face])     ? -1.0F
                                                                  : 0.0F;
        values.insert(values.end(), {flux, emphasis, flux, emphasis, flux, emphasis});
    }
    return values;
}

std::vector<float> valuesOfSection(const Scenery& scenery) {
    std::vector<float> values(2 * scenery.sectionValues.size());
    for (std::size_t corner = 0; corner < scenery.sectionValues.size(); ++corner)
        values[2 * corner] = scenery.sectionValues[corner];
    return values;
}

void buildProgram(QOpenGLShaderProgram& program, const QString& name) {
    program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + name + ".vert");
    program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + name + ".frag");
    program.link();
}

} // namespace

GlScenery::GlScenery() {
    initializeOpenGLFunctions();
    buildProgram(surfaceProgram_, "surface");
    buildProgram(edgeProgram_, "edge");
}

void GlScenery::fill(QOpenGLBuffer& buffer, const std::vector<float>& numbers, int first, int columns,
                     int floats) {
    buffer.create();
    buffer.bind();
    // QOpenGLBuffer::allocate counts bytes in an int.
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(numbers.size() * sizeof(float)), numbers.data(),
                 GL_DYNAMIC_DRAW);
    const int bytes = floats * static_cast<int>(sizeof(float));
    for (int column = 0; column < columns; ++column) {
        glEnableVertexAttribArray(first + column);
        surfaceProgram_.setAttributeBuffer(first + column, GL_FLOAT, column * bytes, floats, columns * bytes);
    }
    buffer.release();
}

void GlScenery::uploadCorners(Batch& batch, const std::vector<float>& corners) {
    const QOpenGLVertexArrayObject::Binder layout(&batch.layout);
    fill(batch.shape, corners, 0, 2, 3);
    batch.count = static_cast<int>(corners.size() / 6);
}

void GlScenery::uploadValues(Batch& batch, const std::vector<float>& values) {
    const QOpenGLVertexArrayObject::Binder layout(&batch.layout);
    fill(batch.values, values, 2, 1, 2);
}

void GlScenery::upload(const std::shared_ptr<const Scenery>& scenery) {
    const std::shared_ptr<const Scenery> before = std::exchange(uploaded_, scenery);
    if (!before || before->geometry != scenery->geometry)
        uploadCorners(walls_, cornersOfWalls(scenery->mesh()));
    uploadValues(walls_, valuesOfWalls(*scenery));
    if (!scenery->section)
        return;
    if (!before || before->section != scenery->section)
        uploadCorners(section_, cornersOfSection(*scenery->section, scenery->mesh()));
    uploadValues(section_, valuesOfSection(*scenery));
}

/// Each edge is one instance of a quadrilateral, since OpenGL's own lines need not be wider than a pixel.
GlScenery::Batch& GlScenery::batchOf(const Scenery::Edges& edges) {
    const auto [place, isNew] = edges_.try_emplace(edges);
    Batch& batch = place->second;
    if (!isNew)
        return batch;
    const rays::Mesh& mesh = uploaded_->mesh();
    std::vector<float> numbers;
    for (const Edge& edge : *edges)
        append(numbers, {reduced(edge.from, mesh), reduced(edge.to, mesh), edge.oneSide, edge.otherSide});
    const QOpenGLVertexArrayObject::Binder layout(&batch.layout);
    constexpr int columns = 4;
    fill(batch.shape, numbers, 0, columns, 3);
    for (int column = 0; column < columns; ++column)
        glVertexAttribDivisor(column, 1);
    batch.count = static_cast<int>(edges->size());
    return batch;
}

/// Sets `toClip`, which leaves the mesh within a quarter of the range of depths, and `viewer`.
void GlScenery::aim(QOpenGLShaderProgram& program, const OrbitView& view) const {
    const rays::Mesh& mesh = uploaded_->mesh();
    const QPointF centre = view.pixelOf(mesh.centre());
    const QSizeF half = view.canvas() / 2;
    const double pixels = mesh.diameter() * view.pixelsPerMetre();
    const auto row = [](rays::Point direction, double shift) {
        const auto [x, y, z] = direction.as<float>();
        return QVector4D(x, y, z, static_cast<float>(shift));
    };
    QMatrix4x4 toClip;
    toClip.setRow(0, row(pixels / half.width() * view.axes().u, centre.x() / half.width() - 1));
    toClip.setRow(1, row(pixels / half.height() * view.axes().v, 1 - centre.y() / half.height()));
    toClip.setRow(2, row(-0.5 * view.axes().w, 0.5));
    program.bind();
    program.setUniformValue("toClip", toClip);
    program.setUniformValue("viewer", row(view.axes().w, 0).toVector3D());
}

void GlScenery::drawSurface(Batch& batch, const Legend& legend, ColourMap colours) {
    std::unique_ptr<QOpenGLTexture>& ramp = ramps_[colours];
    if (!ramp)
        ramp = std::make_unique<QOpenGLTexture>(colourRamp(colours), QOpenGLTexture::DontGenerateMipMaps);
    ramp->bind(0);
    surfaceProgram_.setUniformValue("colours", 0);
    surfaceProgram_.setUniformValue("low", static_cast<float>(legend.low));
    surfaceProgram_.setUniformValue("high", static_cast<float>(legend.high));
    const QOpenGLVertexArrayObject::Binder layout(&batch.layout);
    glDrawArrays(GL_TRIANGLES, 0, batch.count);
}

void GlScenery::drawStrokes(const Strokes& strokes, double pixelRatio) {
    Batch& batch = batchOf(strokes.edges);
    edgeProgram_.setUniformValue("width", static_cast<float>(strokes.width * pixelRatio));
    edgeProgram_.setUniformValue("highlighted", strokes.highlighted ? 1 : 0);
    const QOpenGLVertexArrayObject::Binder layout(&batch.layout);
    for (const auto& [test, opacity] :
         {std::pair(GL_ALWAYS, strokes.whereHidden), std::pair(GL_LEQUAL, 1.0)}) {
        if (opacity == 0)
            continue;
        QColor ink = strokes.colour;
        ink.setAlphaF(static_cast<float>(opacity) * ink.alphaF());
        edgeProgram_.setUniformValue("ink", ink);
        glDepthFunc(test);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch.count);
    }
}

void GlScenery::draw(const std::shared_ptr<const Scenery>& scenery, const OrbitView& view,
                     const SceneryLook& look, double pixelRatio) {
    if (scenery != uploaded_)
        upload(scenery);
    const QColor background = look.background();
    glClearColor(background.redF(), background.greenF(), background.blueF(), 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);

    const auto lineWidth = static_cast<float>(look.lineWidth * pixelRatio);
    glEnable(GL_POLYGON_OFFSET_FILL); // The surfaces step back, so that lines on them show.
    glPolygonOffset(1.5F * lineWidth, 4);
    aim(surfaceProgram_, view);
    surfaceProgram_.setUniformValue("blankEdgeOn", look.blank(0));
    surfaceProgram_.setUniformValue("blankFaceOn", look.blank(1));
    surfaceProgram_.setUniformValue("hatch", look.hatch());
    surfaceProgram_.setUniformValue("hatchPixels", static_cast<float>(SceneryLook::hatchPixels) * lineWidth);
    surfaceProgram_.setUniformValue("lineWidth", lineWidth);
    surfaceProgram_.setUniformValue("meshInk", look.meshEdges ? SceneryLook::meshInk : Qt::transparent);
    drawSurface(walls_, scenery->legend, look.wallColours);
    surfaceProgram_.setUniformValue("meshInk", QColor(Qt::transparent));
    if (scenery->section)
        drawSurface(section_, scenery->sectionLegend, look.sectionColours);
    glDisable(GL_POLYGON_OFFSET_FILL);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    aim(edgeProgram_, view);
    edgeProgram_.setUniformValue("canvas", view.canvas());
    const std::vector<Strokes> all = look.strokesOf(*scenery);
    std::erase_if(
        edges_, [&](const auto& kept) { return std::ranges::count(all, kept.first, &Strokes::edges) == 0; });
    for (const Strokes& strokes : all)
        drawStrokes(strokes, pixelRatio);
    glDisable(GL_DEPTH_TEST);
}

} // namespace warpfield
