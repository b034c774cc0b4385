// Where the nodes, cells and faces of the gas mesh belong among those of the file that it came from.
#pragma once

#include "engine/core/dataset.h"
#include "engine/simulations/enclosure/geometry.h"

namespace warpfield {

/// Takes values from items of the gas mesh to places in the file, as weighted means.
struct Transfer {
    struct Share {
        int item;
        int place;
        double weight; ///< Those of one place add up to 1.
    };

    std::vector<Share> shares;
    /// For each place, the one whose values it has. That is itself, or an earlier one of which it is a copy.
    std::vector<int> sources;

    /// The sum of `term(item, weight)` over each place's shares. NaN where it has none.
    [[nodiscard]] std::vector<double> sums(const std::function<double(int, double)>& term) const;
    /// Equal values have exactly that mean.
    [[nodiscard]] std::vector<double> means(const std::function<double(int)>& valueOf) const;
};

/// The file's own nodes and cells, and after them a triangle for each face of a wall that has no cell in the
/// file. A cell on a sheet stands for the side that its normal points to, and the other side gets a triangle.
class FileLayout {
public:
    explicit FileLayout(const Geometry& geometry);

    /// In metres, unless the file is VTK's: then it is in the file's units, and lies on it in ParaView.
    [[nodiscard]] UnstructuredMesh mesh() const;
    /// x, y and z of the centroid of each solid cell in turn, in the same units. NaN for any other cell.
    [[nodiscard]] std::vector<double> centroids() const;
    /// In m³. NaN unless the cell is solid.
    [[nodiscard]] double volumeOf(int place) const;

    /// A node of higher order takes its value from the corners around it.
    [[nodiscard]] Transfer fromNodes() const;
    [[nodiscard]] Transfer fromCells() const;
    [[nodiscard]] Transfer fromFaces() const;

    [[nodiscard]] int cellCount() const { return file_.cells.size() + static_cast<int>(addedFaces_.size()); }
    [[nodiscard]] int placeOfFace(int face) const { return placeOfFace_[face]; }
    /// Gmsh's tag, or else the place. An added triangle has −1.
    [[nodiscard]] std::int64_t cellNumber(int place) const;
    /// The wall of each cell, or −1.
    [[nodiscard]] std::vector<int> walls() const;
    /// The number of each cell's smallest volume, or −1.
    [[nodiscard]] std::vector<std::int64_t> regions() const;

private:
    [[nodiscard]] double outputScale() const;
    /// The shares' weights may be any sizes, which it makes add up to 1.
    [[nodiscard]] Transfer toCells(std::vector<Transfer::Share> shares) const;

    const Geometry& geometry_;
    const MeshFile& file_;
    std::vector<int> placeOfFace_;
    std::vector<int> addedFaces_;
};

} // namespace warpfield
