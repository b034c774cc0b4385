// Finds what is seen of the scenery in each pixel, with a depth buffer and without OpenGL.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "engine/simulations/enclosure/display/scenery.h"

#include <QRect>

#include <limits>

namespace warpfield {

/// What is seen in one pixel.
struct Sight {
    static constexpr int nothing = -1;
    static constexpr int section = -2;

    int face = nothing; ///< A face of the mesh, or one of the two above.
    float value = std::numeric_limits<float>::quiet_NaN();
    double depth = -std::numeric_limits<double>::infinity(); ///< In pixels towards the viewer.
};

class Raster {
public:
    /// Covers `window` of the view's canvas. It refers to the scenery.
    Raster(const Scenery& scenery, const OrbitView& view, const QRect& window);

    [[nodiscard]] const Sight& at(int x, int y) const { return sights_[indexOf(x, y)]; }
    /// The point that is seen in a pixel in which something is.
    [[nodiscard]] rays::Point pointAt(int x, int y) const;
    /// Adds the parts of an edge that nothing hides, in pixels. `highlighted` says that it belongs to the
    /// wall that is singled out.
    void addVisibleParts(const Edge& edge, bool highlighted, QList<QLineF>& parts) const;

private:
    [[nodiscard]] std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y - window_.top()) * window_.width() + (x - window_.left());
    }
    [[nodiscard]] bool showsProjected(rays::Point point) const;
    /// What is added to the depth of a face, to settle which is seen.
    [[nodiscard]] double liftOf(const rays::Face& face) const;
    void fill(const std::array<rays::Point, 3>& corners, rays::Point values, int face);

    const Scenery& scenery_;
    OrbitView view_;
    QRect window_;
    double inFront_; ///< A lift that puts a thing before all others.
    std::vector<Sight> sights_;
};

} // namespace warpfield
