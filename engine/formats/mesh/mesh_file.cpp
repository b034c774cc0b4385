#include "engine/formats/mesh/mesh_file.h"

#include "kernels/cpu/host.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

constexpr int mostArrays = 500;

/// Equal for two cells exactly if they have the same shape and the same corners.
std::array<int, 9> identityOf(const CellCorners& corners) {
    std::array<int, 9> identity{static_cast<int>(corners.shape)};
    std::ranges::partial_sort_copy(corners.used(), std::span(identity).subspan(1));
    return identity;
}

std::vector<int> findOriginals(const MeshFile& file, const Progress& progress) {
    // Hashes sort far more quickly than lists of nodes, which then only break the ties.
    std::vector<std::pair<std::size_t, int>> order;
    order.reserve(file.cells.size());
    for (int cell = 0; cell < file.cells.size(); ++cell)
        if (cornerCount(file.cells.shape(cell)) >= 3) {
            const std::array identity = identityOf(file.corners(cell));
            order.emplace_back(qHashBits(identity.data(), sizeof identity), cell);
        }
    const auto identity = [&](int cell) { return identityOf(file.corners(cell)); };
    std::ranges::sort(order, [&](const auto& one, const auto& other) {
        progress.count("Reading the mesh", 1, 1);
        if (one.first != other.first)
            return one.first < other.first;
        return std::pair{identity(one.second), one.second} < std::pair{identity(other.second), other.second};
    });

    std::vector<int> originals(file.cells.size());
    std::iota(originals.begin(), originals.end(), 0);
    for (std::size_t next = 1; next < order.size(); ++next)
        if (const auto [hash, cell] = order[next];
            hash == order[next - 1].first && identity(cell) == identity(order[next - 1].second))
            originals[cell] = originals[order[next - 1].second];
    return originals;
}

void dropCopies(CellGroup& group, const std::vector<int>& originals) {
    for (int& cell : group.cells)
        cell = originals[cell];
    if (!std::ranges::is_sorted(group.cells))
        std::ranges::sort(group.cells);
    group.cells.erase(std::unique(group.cells.begin(), group.cells.end()), group.cells.end());
}

/// The key of the array with this very name, or else a free one.
QString keyOfArray(const std::map<QString, MeshData>& arrays, const QString& name) {
    const auto same = std::ranges::find(arrays, name, [](const auto& entry) { return entry.second.name; });
    if (same != arrays.end())
        return same->first;
    QString key = name.toLower();
    while (arrays.contains(key))
        key += ' ';
    return key;
}

} // namespace

CellCorners MeshFile::corners(int cell) const {
    CellCorners corners = cells.corners(cell);
    for (int corner = 0; !joinedNodes.empty() && corner < cornerCount(corners.shape); ++corner)
        corners.nodes[corner] = joinedNodes[corners.nodes[corner]];
    return corners;
}

std::size_t MeshFile::valueCount(MeshData::Place place) const {
    if (place == MeshData::Place::Nodes)
        return nodes.size();
    return place == MeshData::Place::Cells ? cells.size() : cells.start(cells.size());
}

std::size_t MeshFile::indexOfValue(const MeshData& array, int cell, int node) const {
    if (array.place != MeshData::Place::Corners)
        return array.place == MeshData::Place::Nodes ? node : cell;
    const std::span<const int> all = cells.nodes(cell);
    return cells.start(cell) +
           (std::ranges::find(all, node, [&](int own) { return joined(own); }) - all.begin());
}

double MeshFile::valueAt(const MeshData& array, int cell, int node) const {
    return array.values[indexOfValue(array, cell, node)];
}

MeshData* MeshFile::arrayFor(const QString& name, MeshData::Place place) {
    const QString key = keyOfArray(data, name);
    const auto found = data.find(key);
    if (found != data.end() && found->second.place != place) {
        const QString ofNodes = name + " (nodes)";
        if (place == MeshData::Place::Nodes)
            return arrayFor(ofNodes, place);
        if (MeshData& earlier = found->second; earlier.place == MeshData::Place::Nodes)
            data[keyOfArray(data, ofNodes)] = {ofNodes, earlier.place, std::move(earlier.values)};
        found->second = {name, place, {}};
    }
    if (found == data.end() && data.size() >= mostArrays) {
        skipArray(name);
        return nullptr;
    }
    MeshData& array = data.try_emplace(key, MeshData{name, place, {}}).first->second;
    cpu::requireMainMemory("The data of the mesh", 1.0 * sizeof(double) * data.size() * valueCount(place));
    array.values.resize(valueCount(place), std::nan(""));
    return &array;
}

void MeshFile::skipArray(const QString& name) {
    if (skippedData.size() < mostArrays && !skippedData.contains(name))
        skippedData << name;
}

void MeshFile::mergeCopies(const Progress& progress) {
    originals = findOriginals(*this, progress);
    for (std::vector<CellGroup>* groups : {&surfaces, &volumes})
        for (CellGroup& group : *groups)
            dropCopies(group, originals);
    for (auto& [key, array] : data) {
        array.values.resize(valueCount(array.place), std::nan(""));
        for (int cell = 0; array.place != MeshData::Place::Nodes && cell < cells.size(); ++cell)
            if (originals[cell] != cell)
                for (const CellCorners copy = corners(cell); const int node : copy.used())
                    if (double& value = array.values[indexOfValue(array, originals[cell], node)];
                        std::isnan(value))
                        value = valueAt(array, cell, node);
    }
}

} // namespace warpfield
