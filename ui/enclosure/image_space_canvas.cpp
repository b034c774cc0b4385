#include "ui/enclosure/scenery_picture.h"
#include "ui/enclosure/space_canvas.h"

#include <QPainter>

namespace warpfield {
namespace {

class ImageSpaceCanvas final : public QWidget {
public:
    ImageSpaceCanvas(const SpaceContent& content, QWidget* parent) : QWidget(parent), content_(content) {}

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!content_.scenery)
            return;
        QPainter painter(this);
        paintScenery(painter, *content_.scenery, content_.camera, size(), content_.look, devicePixelRatio());
        content_.paintOver(painter);
        content_.shown(DisplayPath::Image);
    }

    const SpaceContent& content_;
};

} // namespace

QWidget* makeImageSpaceCanvas(const SpaceContent& content, QWidget* parent) {
    return new ImageSpaceCanvas(content, parent);
}

} // namespace warpfield
