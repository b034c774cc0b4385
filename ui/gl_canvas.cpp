// Draws a heatmap with OpenGL. The picture gets into its texture by interop if it can, and by a copy if not.
#include "engine/core/devices.h"
#include "kernels/cuda/interop.h"
#include "kernels/error.h"
#include "ui/canvas.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>
#include <QPainter>

namespace warpfield {
namespace {

/// All that lives in the OpenGL context.
struct Resources {
    QOpenGLShaderProgram program;
    QOpenGLVertexArrayObject triangle;
    std::unique_ptr<QOpenGLTexture> colours;
    ColourMap colourMap{};
    std::unique_ptr<QOpenGLTexture> picture;
    std::unique_ptr<cuda::SharedTexture> shared; ///< After `picture`, so that CUDA lets go of it first.
    quint64 version = 0;
};

class GlCanvas final : public QOpenGLWidget, private QOpenGLFunctions {
public:
    GlCanvas(const CanvasContent& content, QWidget* parent) : QOpenGLWidget(parent), content_(content) {
        setFormat(coreFormat());
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            if (std::exchange(painted_, false))
                content_.shown(path_);
        });
    }

    ~GlCanvas() override {
        makeCurrent();
        gl_.reset();
    }

private:
    void initializeGL() override {
        initializeOpenGLFunctions();
        gl_ = std::make_unique<Resources>();
        gl_->program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/heatmap.vert");
        gl_->program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/heatmap.frag");
        gl_->triangle.create();
    }

    void paintGL() override {
        if (content_.heatmap == nullptr)
            return;
        try {
            if (std::exchange(gl_->version, content_.version) != content_.version)
                upload(content_.heatmap->picture);
            draw(*content_.heatmap, content_.look);
            drawOverlay(content_.heatmap->overlay);
            painted_ = true;
        } catch (const RunError& error) {
            qWarning("%s", error.what()); // The engine meets the same fault, and tells the user.
        }
    }

    void upload(const Picture& picture) {
        reserve(picture.width(), picture.height());
        if (picture.onGpu() != nullptr && !gl_->shared && mayShare_) {
            gl_->shared = cuda::shareTexture(gl_->picture->textureId());
            mayShare_ = gl_->shared != nullptr;
        }
        path_ = picture.onGpu() != nullptr && gl_->shared ? DisplayPath::Interop : DisplayPath::Copy;
        if (path_ == DisplayPath::Interop)
            gl_->shared->fill(picture);
        else
            gl_->picture->setData(0, 0, 0, picture.width(), picture.height(), 1, QOpenGLTexture::Red,
                                  QOpenGLTexture::Float32, picture.onHost().data());
    }

    /// Registering a texture with CUDA is slow, so it only ever grows, and in large steps.
    void reserve(int width, int height) {
        if (gl_->picture && gl_->picture->width() >= width && gl_->picture->height() >= height)
            return;
        const int side = roundUp(std::max(width, height), 512);
        gl_->shared.reset();
        gl_->picture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
        gl_->picture->setFormat(QOpenGLTexture::R32F);
        gl_->picture->setSize(side, side);
        gl_->picture->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
        gl_->picture->allocateStorage();
    }

    void draw(const Heatmap& heatmap, const Look& look) {
        if (std::exchange(gl_->colourMap, look.colours) != look.colours || !gl_->colours)
            gl_->colours = std::make_unique<QOpenGLTexture>(colourRamp(look.colours),
                                                            QOpenGLTexture::DontGenerateMipMaps);
        gl_->colours->bind(1);
        gl_->picture->bind(0);

        const Placement placement(heatmap, content_.region, size() * devicePixelRatio());
        QOpenGLShaderProgram& program = gl_->program;
        program.bind();
        program.setUniformValue("picture", 0);
        program.setUniformValue("colours", 1);
        program.setUniformValue("lastSample",
                                QSize(heatmap.picture.width() - 1, heatmap.picture.height() - 1));
        program.setUniformValue("origin", placement.origin);
        program.setUniformValue("extent", placement.extent);
        program.setUniformValue("low", static_cast<float>(heatmap.legend.low));
        program.setUniformValue("high", static_cast<float>(heatmap.legend.high));
        program.setUniformValue("cells", placement.cells ? 1 : 0);
        program.setUniformValue("bands", static_cast<float>(look.bands(heatmap.legend)));
        program.setUniformValue("lineWidth", static_cast<float>(look.lineWidth));
        program.setUniformValue("background", look.background.redF(), look.background.greenF(),
                                look.background.blueF());
        const QOpenGLVertexArrayObject::Binder triangle(&gl_->triangle);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    void drawOverlay(const Overlay& overlay) {
        if (!overlay.empty() || !content_.layers.empty())
            paintThroughImage(*this, [this](QPainter& painter) { content_.paintOver(painter, *this); });
    }

    const CanvasContent& content_;
    std::unique_ptr<Resources> gl_;
    bool mayShare_ = true;
    bool painted_ = false;
    DisplayPath path_ = DisplayPath::Copy;
};

} // namespace

QSurfaceFormat coreFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

void paintThroughImage(QWidget& canvas, const std::function<void(QPainter&)>& paint) {
    QImage layer(canvas.size() * canvas.devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
    layer.setDevicePixelRatio(canvas.devicePixelRatio());
    layer.fill(Qt::transparent);
    QPainter painter(&layer);
    painter.setFont(canvas.font());
    paint(painter);
    painter.end();
    QPainter(&canvas).drawImage(0, 0, layer);
}

bool shouldUseOpenGl(OpenGl wish) {
    QOpenGLContext context;
    context.setFormat(coreFormat());
    if (wish == OpenGl::Off || !context.create() || context.isOpenGLES() ||
        context.format().version() < coreFormat().version())
        return false;
    if (wish == OpenGl::On || gpuObstacle().isEmpty())
        return true;
    // OpenGL in software takes from a solver on the CPU several times what our own shading does.
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface))
        return false;
    const QString renderer = reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    return !renderer.contains("llvmpipe") && !renderer.contains("softpipe");
}

QWidget* makeGlCanvas(const CanvasContent& content, QWidget* parent) {
    return new GlCanvas(content, parent);
}

} // namespace warpfield
