#include "ui/canvas.h"

#include "kernels/error.h"

#include <QPainter>

namespace warpfield {
namespace {

class ImageCanvas final : public QWidget {
public:
    ImageCanvas(const CanvasContent& content, QWidget* parent) : QWidget(parent), content_(content) {}

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (content_.heatmap == nullptr)
            return;
        QPainter painter(this);
        try {
            painter.drawImage(rect(), shade(*content_.heatmap, content_.region, size() * devicePixelRatio(),
                                            content_.look));
        } catch (const RunError& error) {
            qWarning("%s", error.what()); // The engine meets the same fault, and tells the user.
        }
        content_.paintOver(painter, *this);
        content_.shown(DisplayPath::Image);
    }

    const CanvasContent& content_;
};

} // namespace

QWidget* makeImageCanvas(const CanvasContent& content, QWidget* parent) {
    return new ImageCanvas(content, parent);
}

} // namespace warpfield
