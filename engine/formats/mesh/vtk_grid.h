// An unstructured grid as both of VTK's formats describe it, and its meaning as a mesh.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

namespace warpfield {

struct VtkArray {
    QString name;
    std::vector<double> values;
};

/// Every list is held as doubles, whatever its type in the file.
struct VtkPiece {
    std::vector<double> points;       ///< x, y and z of each in turn.
    std::vector<double> connectivity; ///< The points of each cell in turn.
    std::vector<double> ends;         ///< Where each cell's points end in `connectivity`.
    std::vector<double> types;
    std::vector<VtkArray> pointData;
    std::vector<VtkArray> cellData;
};

struct VtkGrid {
    std::vector<VtkPiece> pieces;
    std::vector<VtkArray> fieldData;
    QStringList skipped; ///< The arrays that hold anything but one number for each point or cell.
};

/// Joins the pieces where their points coincide, and takes the surfaces and the volumes from the arrays of
/// tags.
MeshFile meshOfGrid(VtkGrid grid, const Progress& progress);

} // namespace warpfield
