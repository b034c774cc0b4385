// The mesh of a ray scene, built in or from a file. It is slow to make, so successive runs share it.
#pragma once

#include "engine/simulations/enclosure/mesh/boundary.h"
#include "engine/simulations/enclosure/mesh/mesh_source.h"
#include "engine/simulations/enclosure/mesh/volumes.h"

#include <memory>

namespace warpfield {

struct Geometry {
    QString recipe; ///< Equal recipes give equal geometries.
    std::shared_ptr<const MeshSource> source;
    /// The arrays of the mesh file and of the data file. Those that name surfaces and volumes are not among
    /// them.
    const std::map<QString, MeshData>& data = source->file.data;
    const QStringList& skippedData = source->file.skippedData;

    /// The gas. Its `rawNodes` and `rawCells` are places in the source's file.
    rays::Mesh mesh{};
    Boundary boundary{};
    std::vector<Volume> volumes{};     ///< From the smallest up. A cell may be in several, or in none.
    std::vector<double> nodeVolumes{}; ///< A quarter of each cell around the node.

    std::vector<Warning> warnings{}; ///< About the mesh itself, whatever its gas and its walls.
    Quantities inputs{};             ///< What was read besides the mesh itself.

    /// The array of that very name, or else of that name in another case. Null if there is none.
    [[nodiscard]] const MeshData* findArray(const QString& name) const;
    [[nodiscard]] QStringList arrayNames() const;
    /// NaN where the array has no value.
    [[nodiscard]] double valueAtCorner(const MeshData& array, int cell, int corner) const;
    /// The mean over the face's nodes. Data on cells come from the file's surface cell there if that has a
    /// value, and otherwise from the adjoining cell.
    [[nodiscard]] double valueOnFace(const MeshData& array, int face) const;

    /// The node's number in a Gmsh file, its place in a VTK file, or from 1 in the built-in grid.
    [[nodiscard]] std::int64_t nodeTag(std::size_t node) const;
    [[nodiscard]] QStringList wallNames() const;
    /// "2 × 1 × 1 m, 4,913 nodes, 24,576 cells".
    [[nodiscard]] QString summary() const;
};

/// Returns `previous` if that is what the settings ask for, and reads no file again that it has read.
std::shared_ptr<const Geometry> makeGeometry(const RaySettings& settings, const Progress& progress,
                                             std::shared_ptr<const Geometry> previous = nullptr);

/// Both spell a point as "0.5,0.25,1".
rays::Point pointInSpace(const QString& text);
QString pointText(rays::Point point);
/// "(0.3333, 0.5, 1)", with four digits.
QString roundedPlace(rays::Point point);
/// "2 × 1 × 0.3333 m", with four digits.
QString roundedExtent(const rays::Mesh& mesh);
/// "between (0, 0, 0) and (2, 1, 1) m".
QString boundsText(rays::Point lowest, rays::Point highest);

} // namespace warpfield
