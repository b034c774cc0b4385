#include "kernels/rays/enclosure.h"

#include "kernels/rays/transport.h"

#include <bit>
#include <numeric>

namespace warpfield::rays {

Enclosure::Enclosure(const Mesh& mesh) : walls(static_cast<int>(mesh.wallNames.size())) {
    vertices.reserve(mesh.nodes.size());
    for (const Point& node : mesh.nodes)
        vertices.push_back({(1 / mesh.diameter() * (node - mesh.centre())).as<float>()});

    cells.reserve(mesh.cells.size());
    for (std::size_t cell = 0; cell < mesh.cells.size(); ++cell) {
        const auto [a, b, c, d] = mesh.cells[cell];
        cells.push_back(
            Cell{mesh.neighbours[cell], static_cast<unsigned>(a ^ b ^ c ^ d), Emission::Uniform, 0, 0, 0});
    }

    std::vector<double> areas(walls);
    std::vector<double> counts(walls);
    for (const Face& face : mesh.faces) {
        areas[face.wall] += face.area;
        ++counts[face.wall];
    }
    for (const Face& face : mesh.faces) {
        const Face& beyond = face.twin < 0 ? face : mesh.faces[face.twin];
        faces.push_back({.normal = face.normal.as<float>(),
                         .cellBeyond = beyond.cell,
                         .apexBeyond = beyond.corners[3],
                         .wall = face.wall,
                         .share = static_cast<float>(face.area * counts[face.wall] / areas[face.wall])});
    }
}

Enclosure::Enclosure(const Mesh& mesh, const std::function<Gas(int cell)>& gasIn,
                     std::span<const Wall> wallOf)
    : Enclosure(mesh) {
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
        const Gas gas = gasIn(cell);
        cells[cell].absorption = static_cast<float>(gas.absorption * mesh.diameter());
        cells[cell].scattering = static_cast<float>(gas.scattering * mesh.diameter());
        cells[cell].power = emissivePower(gas.kelvin);
    }
    for (WallFace& face : faces) {
        face.emissivity = static_cast<float>(wallOf[face.wall].emissivity);
        face.power = emissivePower(wallOf[face.wall].kelvin);
    }
}

void Enclosure::setEmission(const Mesh& mesh, int cell, const std::array<float, 4>& powers) {
    const Corners& corners = mesh.cells[cell];
    Cell& record = cells[cell];
    record.power = static_cast<float>(std::accumulate(powers.begin(), powers.end(), 0.0) / 4);
    record.emission = Emission::Uniform;
    if (std::ranges::count(powers, powers[0]) == 4)
        return;
    if (std::ranges::equal(powers, corners, {}, {}, [&](int node) { return vertices[node].power; })) {
        record.emission = Emission::Interpolated;
        return;
    }

    const auto at = [&](int corner) { return vertices[corners[corner]].position.as<double>(); };
    const auto rise = [&](int corner) { return static_cast<double>(powers[corner]) - powers[0]; };
    const auto edge = [&](int corner) { return at(corner) - at(0); };
    // Rounding would decide the slope across a sliver, which holds too little gas to matter.
    constexpr double flattest = 1e-6;
    if (!(roundness(mesh, cell) > flattest))
        return;
    const Point gradient = 1 / sixVolumes(at(0), at(1), at(2), at(3)) *
                           (rise(1) * cross(edge(2), edge(3)) + rise(2) * cross(edge(3), edge(1)) +
                            rise(3) * cross(edge(1), edge(2)));
    if (!std::isfinite(static_cast<float>(length(gradient))))
        return;
    slopes.resize(cells.size());
    slopes[cell] = {gradient.as<float>(), static_cast<float>(powers[0] - dot(gradient, at(0)))};
    record.emission = Emission::Sloped;
}

void Enclosure::takeCopy(const Enclosure& source, int index) {
    const auto share = [&](const auto& records) {
        const std::size_t count = records.size() / source.copies;
        return std::span(records).subspan(index * count, count);
    };
    const auto shift = [&](const auto& own, const auto& others) {
        return static_cast<int>(std::ssize(own) - index * std::ssize(share(others)));
    };
    // Each copy has a power of two of vertices. Its number then fills the high bits of all four corners of a
    // cell alike, and cancels in their XOR.
    const int vertexShift = shift(vertices, source.vertices);
    const int cellShift = shift(cells, source.cells);
    const int faceShift = shift(faces, source.faces);

    if (!source.slopes.empty()) {
        slopes.resize(cells.size());
        std::ranges::copy(share(source.slopes), std::back_inserter(slopes));
    }
    std::ranges::copy(share(source.vertices), std::back_inserter(vertices));
    for (Cell cell : share(source.cells)) {
        for (int& neighbour : cell.neighbours)
            neighbour = neighbour >= 0 ? neighbour + cellShift : ~(~neighbour + faceShift);
        cells.push_back(cell);
    }
    for (WallFace face : share(source.faces)) {
        face.cellBeyond += cellShift;
        face.apexBeyond += vertexShift;
        faces.push_back(face);
    }
    if (!slopes.empty())
        slopes.resize(cells.size());
}

void Enclosure::append(Enclosure other) {
    other.vertices.resize(std::bit_ceil(other.vertices.size()), Vertex(other.vertices.front()));
    vertices.resize(copies * other.vertices.size(), Vertex(vertices.front()));
    takeCopy(other, 0);
    ++copies;
}

Enclosure Enclosure::copy(int index) const {
    Enclosure one;
    one.walls = walls;
    one.takeCopy(*this, index);
    return one;
}

Emitter Enclosure::shifted(Emitter emitter, int byCopies) const {
    const auto shift = [&](const auto& records) {
        return byCopies * static_cast<int>(records.size() / copies);
    };
    emitter.place.cell += shift(cells);
    for (int& corner : emitter.place.corners)
        corner += shift(vertices);
    if (emitter.face >= 0)
        emitter.face += shift(faces);
    return emitter;
}

PowerRange Enclosure::powerRange() const {
    PowerRange range{std::numeric_limits<double>::infinity(), 0};
    const auto include = [&](double power) {
        range.lowest = std::min(range.lowest, power);
        range.highest = std::max(range.highest, power);
    };
    bool interpolates = false;
    for (const Cell& cell : cells) {
        if (cell.absorption > 0)
            include(cell.power);
        interpolates |= cell.absorption > 0 && cell.emission != Emission::Uniform;
        range.hasSources |= cell.emission == Emission::Released;
    }
    if (interpolates)
        for (const Vertex& vertex : vertices)
            include(vertex.power);
    for (const WallFace& face : faces) {
        if (face.emissivity > 0)
            include(face.power);
        range.hasSources |= face.source != 0;
    }
    range.lowest = std::min(range.lowest, range.highest);
    return range;
}

Emitter pointEmitter(const Mesh& mesh, const Location& location, double kelvin) {
    Emitter emitter{.place = {location.cell, mesh.cells[location.cell]}, .power = emissivePower(kelvin)};
    std::ranges::copy(location.weights, emitter.place.weights.begin());
    return emitter;
}

Emitter faceEmitter(const Mesh& mesh, int face) {
    return {.place = {mesh.faces[face].cell, mesh.faces[face].corners},
            .face = face,
            .extent = Emitter::Extent::Face};
}

Emitter cellEmitter(const Mesh& mesh, int cell) {
    return {.place = {cell, mesh.cells[cell]}, .extent = Emitter::Extent::Cell};
}

double roundness(const Mesh& mesh, int cell) {
    const Point centroid = mesh.centroid(cell);
    double spread = 0;
    for (const int node : mesh.cells[cell])
        spread += dot(mesh.nodes[node] - centroid, mesh.nodes[node] - centroid);
    return spread > 0 ? mesh.volume(cell) / (spread * std::sqrt(spread)) : 0;
}

double workPerRay(const Enclosure& enclosure, std::span<const Emitter> emitters) {
    constexpr std::uint32_t mostTrials = 32;
    constexpr double mostWork = 2e6;
    constexpr double workOfTakeOff = 5;
    const Records records = enclosure.records();
    double work = 0;
    std::uint32_t trials = 0;
    for (; trials < mostTrials && work < mostWork; ++trials) {
        // The lattice spreads the trials over the list, however early they stop.
        const double where = uniform<double>(latticePoint(trials, {1U << 31})[0]);
        const Emitter& emitter = emitters[static_cast<std::size_t>(where * std::ssize(emitters))];
        RaySequence<double, Philox> rays(records, emitter, {0, trials}, Sampling::Lattice, 0, 1, 0);
        while (work < mostWork && rays.takeOff()) {
            work += workOfTakeOff;
            while (rays.fly())
                ++work;
        }
    }
    return work / trials;
}

std::vector<std::vector<Point>> tracePaths(const Mesh& mesh, const Enclosure& enclosure,
                                           const Emitter& emitter, std::uint64_t seed, int count) {
    constexpr std::size_t mostCorners = 200;
    const Records records = enclosure.records();
    std::vector<std::vector<Point>> paths(count);
    for (int ray = 0; ray < count; ++ray) {
        RaySequence<double, Philox> rays(records, emitter, {seed, 0}, Sampling::Lattice, ray, ray + 1, 0);
        const auto mark = [&] { paths[ray].push_back(mesh.centre() + mesh.diameter() * rays.position()); };
        while (paths[ray].size() < mostCorners && rays.takeOff()) {
            if (paths[ray].empty())
                mark();
            while (rays.fly()) {
            }
            mark();
        }
    }
    return paths;
}

} // namespace warpfield::rays
