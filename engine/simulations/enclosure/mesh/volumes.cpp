#include "engine/simulations/enclosure/mesh/volumes.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/cell_split.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/wall_text.h"

#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

/// Proportional to the area or to the volume.
double sizeOfGroup(const MeshFile& file, const CellGroup& group) {
    const std::vector<rays::Point>& nodes = file.nodes;
    double size = 0;
    for (const int cell : group.cells) {
        for (const auto& [a, b, c] : trianglesOf(file, cell))
            size += length(cross(nodes[b] - nodes[a], nodes[c] - nodes[a]));
        for (const auto& [a, b, c, d] : tetrahedraOf(file, cell))
            size += std::abs(sixVolumes(nodes[a], nodes[b], nodes[c], nodes[d]));
    }
    return size;
}

} // namespace

std::vector<const CellGroup*> smallestFirst(const MeshFile& file, const std::vector<CellGroup>& groups) {
    std::vector<std::pair<double, const CellGroup*>> sized;
    for (const CellGroup& group : groups) {
        const double size = groups.size() > 1 ? sizeOfGroup(file, group) : 0;
        sized.emplace_back(size > 0 ? std::round(1e6 * std::log(size)) : -HUGE_VAL, &group);
    }
    std::ranges::sort(sized);
    std::vector<const CellGroup*> order(sized.size());
    std::ranges::transform(sized, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

std::vector<const CellGroup*> solidVolumes(const MeshFile& file, const QStringList& names) {
    if (names.empty())
        return {};
    const QStringList known = namesOf(file.volumes);
    std::vector<bool> solid(known.size());
    for (const QString& name : names) {
        const qsizetype index = indexOfName(known, name);
        if (index < 0)
            refuse(QString("There is no volume \"%1\" to make solid. %2")
                       .arg(name, known.empty() ? "This mesh names no volumes."
                                                : "The volumes are " + quotedNames(known) + '.'));
        solid[index] = true;
    }
    std::vector<const CellGroup*> solids = smallestFirst(file, file.volumes);
    std::erase_if(solids, [&](const CellGroup* volume) { return !solid[volume - file.volumes.data()]; });
    return solids;
}

std::vector<bool> gasCellsOf(const MeshFile& file, const std::vector<const CellGroup*>& solids) {
    std::vector<bool> gas(file.cells.size());
    for (int cell = 0; cell < file.cells.size(); ++cell)
        gas[cell] = isSolid(file.cells.shape(cell)) && file.originals[cell] == cell;
    for (const CellGroup* solid : solids)
        for (const int cell : solid->cells)
            gas[cell] = false;
    if (std::find(gas.begin(), gas.end(), true) == gas.end())
        refuse("Every cell of the mesh is in a solid volume, so there is no gas. Make fewer volumes solid.");
    return gas;
}

rays::Mesh connectCells(const MeshSource& source, const std::vector<bool>& chosen, const Progress& progress) {
    const MeshFile& file = source.file;
    rays::RawMesh raw = source.shape;
    raw.nodes.reserve(file.nodes.size());
    for (const rays::Point node : file.nodes)
        raw.nodes.push_back(source.scale * node);
    std::vector<int> owners;
    for (int cell = 0; cell < file.cells.size(); ++cell) {
        progress.count("Splitting the cells", cell, file.cells.size());
        if (chosen[cell])
            for (const rays::Corners& tetrahedron : tetrahedraOf(file, cell)) {
                raw.cells.push_back(tetrahedron);
                owners.push_back(cell);
            }
    }
    if (raw.cells.empty())
        refuse("Every cell of the mesh is collapsed flat, so it has no volume. Mesh it in 3D.");
    requireRoomFor(static_cast<double>(raw.cells.size()));

    rays::Mesh mesh = rays::connect(std::move(raw), progress);
    for (int& cell : mesh.rawCells)
        cell = owners[cell];
    return mesh;
}

std::vector<Volume> gasVolumes(const MeshFile& file, const rays::Mesh& mesh) {
    if (file.volumes.empty())
        return {};
    // The tetrahedra of one of the file's cells form a chain.
    std::vector<int> first(file.cells.size(), -1);
    std::vector<int> next(mesh.cells.size());
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        next[cell] = std::exchange(first[mesh.rawCells[cell]], cell);

    std::vector<Volume> volumes;
    for (const CellGroup* group : smallestFirst(file, file.volumes)) {
        Volume volume{group->name, {}};
        for (const int fileCell : group->cells)
            for (int cell = first[fileCell]; cell >= 0; cell = next[cell])
                volume.cells.push_back(cell);
        std::ranges::sort(volume.cells);
        if (!volume.cells.empty())
            volumes.push_back(std::move(volume));
    }
    return volumes;
}

} // namespace warpfield
