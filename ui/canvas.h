// The rectangle in which a heatmap appears.
#pragma once

#include "ui/overlay.h"
#include "ui/shading.h"

#include <QSurfaceFormat>
#include <QWidget>

#include <functional>
#include <map>

namespace warpfield {

/// How a picture reaches the screen.
enum class DisplayPath {
    Interop, ///< From CUDA into an OpenGL texture, without leaving the GPU.
    Copy,    ///< Into an OpenGL texture, through host memory.
    Image,   ///< Coloured on the CPU, without OpenGL.
};

/// Paints over `map`, which shows `region`.
using Layer = std::function<void(QPainter& painter, const QRectF& map, const Region& region)>;

/// What a canvas shows. Its owner keeps it up to date, and repaints the canvas.
struct CanvasContent {
    const Heatmap* heatmap = nullptr;
    quint64 version = 0; ///< Changes with the heatmap's samples.
    Region region;
    Look look;
    std::map<QString, Layer> layers;
    /// Called whenever the content has reached the screen.
    std::function<void(DisplayPath)> shown;

    /// The heatmap's overlay, and then the layers.
    void paintOver(QPainter& painter, const QWidget& canvas) const {
        paintOverlay(painter, canvas.rect(), region, heatmap->overlay,
                     look.lineWidth / canvas.devicePixelRatio());
        for (const auto& [name, paint] : layers)
            paint(painter, canvas.rect(), region);
    }
};

/// OpenGL 3.3, without its legacy.
QSurfaceFormat coreFormat();
/// Paints over an OpenGL canvas by way of an image, whose lines and text are smoother than OpenGL's own.
void paintThroughImage(QWidget& canvas, const std::function<void(QPainter&)>& paint);

/// Whether to take makeGlCanvas: the display must offer OpenGL 3.3.
bool shouldUseOpenGl(OpenGl wish);

QWidget* makeGlCanvas(const CanvasContent& content, QWidget* parent);
QWidget* makeImageCanvas(const CanvasContent& content, QWidget* parent);

} // namespace warpfield
