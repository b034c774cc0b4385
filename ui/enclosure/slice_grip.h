// The frame around the slice in the 3D view, and the grip at its top by which it is dragged.
#pragma once

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "ui/enclosure/scenery_look.h"

#include <QPolygonF>

class QPainter;

namespace warpfield {

/// It counts in the pixels of the view's canvas.
class SliceGrip {
public:
    static constexpr double radius = 8;

    SliceGrip(const rays::Mesh& mesh, const RaySettings& settings, const OrbitView& view);

    [[nodiscard]] QPointF place() const;
    /// The share of the mesh's side by which a drag of so many pixels moves the slice.
    [[nodiscard]] double shareFor(QPointF drag) const;
    void paint(QPainter& painter, const SceneryLook& look) const;

private:
    QPolygonF frame_;
    QPointF track_; ///< The way from one end of the mesh to the other.
};

} // namespace warpfield
