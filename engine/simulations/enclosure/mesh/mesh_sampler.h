// Interpolates linearly in the cells of a mesh.
#pragma once

#include "engine/simulations/enclosure/mesh/blend.h"
#include "engine/simulations/enclosure/mesh/cell_tree.h"
#include "engine/simulations/enclosure/mesh/point_tree.h"

namespace warpfield {

class MeshSampler {
public:
    MeshSampler(const rays::Mesh& mesh, const Progress& progress);

    /// Among the mesh's raw nodes and cells. Outside the mesh it is the blend at the nearest point of its
    /// boundary.
    Blend blendAt(rays::Point point);

private:
    [[nodiscard]] Blend blendIn(int cell, rays::Point point) const;

    const rays::Mesh& mesh_;
    CellTree cells_;
    PointTree faceCentres_;
};

} // namespace warpfield
