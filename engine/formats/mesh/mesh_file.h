// What a mesh file holds, whatever its format, in the file's own order and units.
#pragma once

#include "engine/formats/mesh/cell_list.h"
#include "kernels/progress.h"
#include "kernels/rays/vector.h"

#include <QStringList>

#include <map>

namespace warpfield {

struct MeshData {
    enum class Place { Nodes, Cells, Corners };

    QString name; ///< As the file spells it.
    Place place = Place::Nodes;
    /// One for each of the file's nodes, for each of its cells, or for each node of each cell in turn. NaN
    /// where the file gives none.
    std::vector<double> values;
};

/// A named surface or volume. A cell may be in several.
struct CellGroup {
    QString name;
    std::int64_t number = 0;
    std::vector<int> cells{}; ///< In rising order, and without copies.
};

struct MeshFile {
    enum class Format { BuiltIn, Gmsh, Vtk };

    Format format = Format::BuiltIn;
    std::vector<rays::Point> nodes;
    CellList cells;
    /// The file's own numbers. Empty where nodes and cells go by their places.
    std::vector<std::int64_t> nodeTags;
    std::vector<std::int64_t> cellTags;
    /// For each node, the one that stands for it where pieces meet. Empty for a file of one piece.
    std::vector<int> joinedNodes;
    /// For each cell, the first with the same corners. Gmsh's format 2 lists a cell once for each of its
    /// groups.
    std::vector<int> originals;

    /// In the order of their numbers.
    std::vector<CellGroup> surfaces;
    std::vector<CellGroup> volumes;

    std::map<QString, MeshData> data; ///< By lower-case name, with spaces after one that is taken.
    QStringList skippedData;          ///< The names of vectors, tensors, and arrays beyond the limit.

    [[nodiscard]] int joined(int node) const { return joinedNodes.empty() ? node : joinedNodes[node]; }
    [[nodiscard]] std::int64_t nodeNumber(int node) const { return nodeTags.empty() ? node : nodeTags[node]; }
    /// Among the joined nodes.
    [[nodiscard]] CellCorners corners(int cell) const;
    /// At a joined node of one of the cells.
    [[nodiscard]] double valueAt(const MeshData& array, int cell, int node) const;

    /// The array of that name, with NaN for the values that it lacks so far. If nodes and cells both have
    /// one, that of the nodes becomes "NAME (nodes)". Null if there are too many, and then it counts as
    /// skipped.
    MeshData* arrayFor(const QString& name, MeshData::Place place);
    void skipArray(const QString& name);

    /// Finds the `originals`, and gives them the groups and the values of their copies. A reader's last step.
    void mergeCopies(const Progress& progress);

private:
    [[nodiscard]] std::size_t valueCount(MeshData::Place place) const;
    [[nodiscard]] std::size_t indexOfValue(const MeshData& array, int cell, int node) const;
};

} // namespace warpfield
