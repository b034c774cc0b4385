// Interpolates linearly between scattered points, in the Delaunay tetrahedron that holds the point asked for.
//
// No triangulation is built. Among all the ways of writing a point x as a mean Σ wᵢ pᵢ with weights wᵢ ≥ 0,
// that tetrahedron has the least Σ wᵢ |pᵢ − x|² (Rajan 1994). This is a linear programme with four equations,
// and each step of the simplex method brings in the point that is nearest to the centre of the present
// tetrahedron's sphere.
#pragma once

#include "engine/simulations/enclosure/mesh/blend.h"
#include "engine/simulations/enclosure/mesh/point_tree.h"

namespace warpfield {

class CloudSampler {
public:
    /// `diameter` is that of the mesh that will ask, against which gaps are judged.
    CloudSampler(const std::vector<rays::Point>& points, double diameter);

    /// Outside the cloud it is the blend at a point of the cloud's rim nearby.
    [[nodiscard]] Blend blendAt(rays::Point point) const;

private:
    /// The distance from one of the points to its sixth neighbour.
    [[nodiscard]] double spacingAt(int index) const;

    PointTree tree_;
    rays::Bounds bounds_;
    double diameter_;
};

} // namespace warpfield
