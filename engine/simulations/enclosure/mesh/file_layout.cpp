#include "engine/simulations/enclosure/mesh/file_layout.h"

#include "engine/simulations/enclosure/mesh/face_index.h"

#include <cmath>

namespace warpfield {
namespace {

bool turnsLike(const TriangleNodes& face, const MeshFile& file, int cell) {
    const auto [a, b, c] = face;
    return std::ranges::any_of(trianglesOf(file, cell),
                               [ways = std::array{face, TriangleNodes{b, c, a}, TriangleNodes{c, a, b}}](
                                   const TriangleNodes& own) { return std::ranges::count(ways, own) > 0; });
}

/// Gmsh orders the nodes of higher order in a way of its own, so only the corners go out. Its prisms turn the
/// other way than VTK's.
void addGmshCorners(CellCorners cell, UnstructuredMesh& mesh) {
    if (cell.shape == CellShape::Prism) {
        std::swap(cell.nodes[1], cell.nodes[2]);
        std::swap(cell.nodes[4], cell.nodes[5]);
    }
    mesh.addCell(static_cast<quint8>(cell.shape), cell.used());
}

/// Calls `use(volume, centroid)` for each tetrahedron of a cell. A volume is negative if it turns against the
/// others.
void forEachPiece(const MeshFile& file, int cell, const auto& use) {
    for (const auto& [a, b, c, d] : tetrahedraOf(file, cell)) {
        const std::vector<rays::Point>& nodes = file.nodes;
        use(sixVolumes(nodes[a], nodes[b], nodes[c], nodes[d]) / 6,
            0.25 * (nodes[a] + nodes[b] + nodes[c] + nodes[d]));
    }
}

} // namespace

std::vector<double> Transfer::sums(const std::function<double(int, double)>& term) const {
    std::vector<double> sums(sources.size(), std::nan(""));
    for (const Share& share : shares)
        sums[share.place] = 0;
    for (const auto& [item, place, weight] : shares)
        sums[place] += term(item, weight);
    for (std::size_t place = 0; place < sums.size(); ++place)
        sums[place] = sums[sources[place]];
    return sums;
}

std::vector<double> Transfer::means(const std::function<double(int)>& valueOf) const {
    // Each mean is counted from one of its own values.
    std::vector<double> means(sources.size(), std::nan(""));
    std::vector<double> changes(sources.size());
    std::vector<bool> begun(sources.size());
    for (const auto& [item, place, weight] : shares)
        if (begun[place]) {
            changes[place] += weight * (valueOf(item) - means[place]);
        } else {
            means[place] = valueOf(item);
            begun[place] = true;
        }
    for (int place = 0; place < std::ssize(means); ++place)
        means[place] = sources[place] == place ? means[place] + changes[place] : means[sources[place]];
    return means;
}

FileLayout::FileLayout(const Geometry& geometry)
    : geometry_(geometry), file_(geometry.source->file), placeOfFace_(geometry.boundary.fileCellOfFace) {
    for (int index = 0; index < std::ssize(placeOfFace_); ++index) {
        const rays::Face& face = geometry.mesh.faces[index];
        int& place = placeOfFace_[index];
        if (place < 0 || (face.twin >= 0 && !turnsLike(fileNodesOf(geometry.mesh, face), file_, place))) {
            place = cellCount();
            addedFaces_.push_back(index);
        }
    }
}

double FileLayout::outputScale() const {
    return file_.format == MeshFile::Format::Vtk ? 1 : geometry_.source->scale;
}

UnstructuredMesh FileLayout::mesh() const {
    UnstructuredMesh mesh;
    for (const rays::Point node : file_.nodes) {
        const auto [x, y, z] = outputScale() * node;
        mesh.positions.insert(mesh.positions.end(), {x, y, z});
    }
    for (int cell = 0; cell < file_.cells.size(); ++cell)
        if (file_.format == MeshFile::Format::Gmsh)
            addGmshCorners(file_.cells.corners(cell), mesh);
        else
            mesh.addCell(file_.cells.type(cell), file_.cells.nodes(cell));
    for (const int face : addedFaces_)
        mesh.addCell(static_cast<quint8>(CellShape::Triangle),
                     fileNodesOf(geometry_.mesh, geometry_.mesh.faces[face]));
    return mesh;
}

std::vector<double> FileLayout::centroids() const {
    std::vector<double> centroids(3 * static_cast<std::size_t>(cellCount()), std::nan(""));
    for (int cell = 0; cell < file_.cells.size(); ++cell) {
        if (!isSolid(file_.cells.shape(cell)))
            continue;
        const rays::Point first = file_.nodes[file_.cells.nodes(cell).front()];
        rays::Point moment;
        double whole = 0;
        forEachPiece(file_, cell, [&](double volume, rays::Point centroid) {
            moment = moment + volume * (centroid - first);
            whole += volume;
        });
        const rays::Point centroid =
            outputScale() * (std::isnormal(whole) ? first + 1 / whole * moment : first);
        for (int axis = 0; axis < 3; ++axis)
            centroids[3 * static_cast<std::size_t>(cell) + axis] = centroid[axis];
    }
    return centroids;
}

double FileLayout::volumeOf(int place) const {
    if (place >= file_.cells.size() || !isSolid(file_.cells.shape(place)))
        return std::nan("");
    double whole = 0;
    forEachPiece(file_, place, [&](double volume, rays::Point /*centroid*/) { whole += volume; });
    return std::abs(whole) * std::pow(geometry_.source->scale, 3);
}

Transfer FileLayout::fromNodes() const {
    const rays::Mesh& mesh = geometry_.mesh;
    Transfer transfer;
    for (int node = 0; node < std::ssize(file_.nodes); ++node)
        transfer.sources.push_back(file_.joined(node));

    // Each other node of a cell goes by the tetrahedron of that cell which it misses by least.
    std::vector<double> misses(file_.nodes.size(), HUGE_VAL);
    std::vector<int> hosts(file_.nodes.size(), -1);
    for (int node = 0; node < std::ssize(mesh.nodes); ++node) {
        transfer.shares.push_back({node, mesh.rawNodes[node], 1});
        misses[mesh.rawNodes[node]] = 0;
    }
    const auto positionOf = [&](int node) { return geometry_.source->scale * file_.nodes[node]; };
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        for (const int listed : file_.cells.nodes(mesh.rawCells[cell])) {
            const int node = file_.joined(listed);
            if (misses[node] == 0)
                continue;
            const double miss =
                length(mesh.pointAt({cell, mesh.weightsAt(cell, positionOf(node))}) - positionOf(node));
            if (miss < misses[node]) {
                misses[node] = miss;
                hosts[node] = cell;
            }
        }
    for (int node = 0; node < std::ssize(hosts); ++node)
        for (int corner = 0; hosts[node] >= 0 && corner < 4; ++corner)
            transfer.shares.push_back({mesh.cells[hosts[node]][corner], node,
                                       mesh.weightsAt(hosts[node], positionOf(node))[corner]});
    return transfer;
}

Transfer FileLayout::toCells(std::vector<Transfer::Share> shares) const {
    std::vector<double> totals(cellCount());
    for (Transfer::Share& share : shares) {
        share.weight = std::max(share.weight, std::numeric_limits<double>::min());
        totals[share.place] += share.weight;
    }
    for (Transfer::Share& share : shares)
        share.weight /= totals[share.place];
    Transfer transfer{std::move(shares), file_.originals};
    for (int place = file_.cells.size(); place < cellCount(); ++place)
        transfer.sources.push_back(place);
    return transfer;
}

Transfer FileLayout::fromCells() const {
    const rays::Mesh& mesh = geometry_.mesh;
    std::vector<Transfer::Share> shares;
    shares.reserve(mesh.cells.size());
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        shares.push_back({cell, mesh.rawCells[cell], mesh.volume(cell)});
    return toCells(std::move(shares));
}

Transfer FileLayout::fromFaces() const {
    std::vector<Transfer::Share> shares;
    shares.reserve(placeOfFace_.size());
    for (int face = 0; face < std::ssize(placeOfFace_); ++face)
        shares.push_back({face, placeOfFace_[face], geometry_.mesh.faces[face].area});
    return toCells(std::move(shares));
}

std::int64_t FileLayout::cellNumber(int place) const {
    if (place >= file_.cells.size())
        return -1;
    return file_.cellTags.empty() ? place : file_.cellTags[place];
}

std::vector<int> FileLayout::walls() const {
    std::vector<int> walls(cellCount(), -1);
    for (int face = 0; face < std::ssize(placeOfFace_); ++face)
        walls[placeOfFace_[face]] = geometry_.mesh.faces[face].wall;
    for (int cell = 0; cell < file_.cells.size(); ++cell)
        walls[cell] = walls[file_.originals[cell]];
    return walls;
}

std::vector<std::int64_t> FileLayout::regions() const {
    std::vector<std::int64_t> regions(cellCount(), -1);
    for (const CellGroup* volume : smallestFirst(file_, file_.volumes))
        for (const int cell : volume->cells)
            regions[cell] = regions[cell] < 0 ? volume->number : regions[cell];
    for (int cell = 0; cell < file_.cells.size(); ++cell)
        regions[cell] = regions[file_.originals[cell]];
    return regions;
}

} // namespace warpfield
