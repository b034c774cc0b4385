// The quantity of the gas that a slice shows, throughout the mesh.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/enclosure/display/ray_moment.h"
#include "kernels/rays/slice.h"

namespace warpfield {

struct SliceField {
    bool onCells = false; ///< There is a value for each cell, and otherwise one for each node.
    std::vector<float> values;
    /// Its colour bar spans the whole mesh, and so keeps still while a slice moves.
    Legend legend;

    SliceField(const RayMoment& moment, RayView view);
};

/// In the unit of the view's scale.
double gasValueAt(const RayMoment& moment, RayView view, const rays::Location& location);

/// Where the settings put the slice.
rays::Plane planeOf(const RaySettings& settings, const rays::Mesh& mesh);

} // namespace warpfield
