// The walls in three dimensions, without perspective. The near walls are left out, to look inside.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/enclosure/settings.h"
#include "kernels/rays/mesh.h"

namespace warpfield {

class OrbitView {
public:
    /// The view's coordinates run from −1 to 1 across the mesh's bounding sphere.
    static constexpr Region domain{-1, 1, -1, 1};

    OrbitView(const rays::Mesh& mesh, const Camera& camera);

    /// For each sample of `region`, bottom row first: the face that is seen there, or −1.
    [[nodiscard]] std::vector<int> visibleFaces(const Region& region, QSize samples) const;

    struct Hit {
        int face;
        rays::Point point;
    };
    [[nodiscard]] std::optional<Hit> pick(QPointF position) const;

    [[nodiscard]] QLineF line(rays::Point from, rays::Point to) const;
    /// The edges of the faces that look towards the camera.
    [[nodiscard]] std::vector<QLineF> meshLines() const;

private:
    /// x to the right, y up, z towards the camera.
    [[nodiscard]] rays::Point project(rays::Point point) const;
    [[nodiscard]] std::optional<std::array<rays::Point, 3>> facing(const rays::Face& face) const;

    const rays::Mesh& mesh_;
    rays::Axes<double> axes_;
};

/// The pairs of nodes along which two walls meet, or a wall has a sharp bend.
std::vector<std::array<int, 2>> creases(const rays::Mesh& mesh);

} // namespace warpfield
