#include "ui/enclosure/gl_scenery.h"
#include "ui/enclosure/space_canvas.h"

#include <QOpenGLWidget>

namespace warpfield {
namespace {

class GlSpaceCanvas final : public QOpenGLWidget {
public:
    GlSpaceCanvas(const SpaceContent& content, QWidget* parent) : QOpenGLWidget(parent), content_(content) {
        setFormat(coreFormat());
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
            if (std::exchange(painted_, false))
                content_.shown(DisplayPath::Copy);
        });
    }

    ~GlSpaceCanvas() override {
        makeCurrent();
        scenery_.reset();
    }

private:
    void initializeGL() override { scenery_ = std::make_unique<GlScenery>(); }

    void paintGL() override {
        if (!content_.scenery)
            return;
        const OrbitView view(content_.scenery->mesh(), content_.camera, size() * devicePixelRatio());
        scenery_->draw(content_.scenery, view, content_.look, devicePixelRatio());
        paintThroughImage(*this, content_.paintOver);
        painted_ = true;
    }

    const SpaceContent& content_;
    std::unique_ptr<GlScenery> scenery_;
    bool painted_ = false;
};

} // namespace

QWidget* makeGlSpaceCanvas(const SpaceContent& content, QWidget* parent) {
    return new GlSpaceCanvas(content, parent);
}

} // namespace warpfield
