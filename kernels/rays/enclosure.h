// A mesh with its gas and its walls, packed for the rays.
#pragma once

#include "kernels/rays/mesh.h"
#include "kernels/rays/records.h"

#include <algorithm>
#include <span>

namespace warpfield::rays {

constexpr double stefanBoltzmann = 5.670374419e-8;

/// σT⁴ as the rays see it. Rounding it once, here, keeps equal temperatures exactly equal.
inline float emissivePower(double kelvin) {
    return static_cast<float>(stefanBoltzmann * kelvin * kelvin * kelvin * kelvin);
}

struct Gas {
    double absorption = 0; ///< 1/m
    double scattering = 0; ///< 1/m
    double kelvin = 0;
};

struct Wall {
    double emissivity = 1;
    double kelvin = 0;
};

/// The least and the greatest σT⁴ of whatever absorbs.
struct PowerRange {
    double lowest = 0;
    double highest = 0;
    bool hasSources = false; ///< Heat comes in or goes out at a given rate, which no σT⁴ bounds.

    [[nodiscard]] double width() const { return highest - lowest; }
    [[nodiscard]] bool heatFlows() const { return width() > 0 || hasSources; }
    /// The most that a ray from this emitter can tally, either way, if there are no sources.
    [[nodiscard]] double reachFrom(const Emitter& emitter) const {
        return std::max(highest - emitter.power, emitter.power - lowest);
    }
};

/// A gas that is a weighted sum of grey gases has a copy of the mesh for each, so the rays need know of one
/// only.
struct Enclosure {
    std::vector<Vertex> vertices;
    std::vector<Cell> cells;
    std::vector<Slope> slopes;
    std::vector<WallFace> faces;
    int walls = 0;
    int copies = 1;

    /// A clear gas between black walls at 0 K.
    explicit Enclosure(const Mesh& mesh);
    /// The gas is uniform within each cell, and each wall is held at one temperature.
    Enclosure(const Mesh& mesh, const std::function<Gas(int cell)>& gasIn, std::span<const Wall> wallOf);

    /// Gives a cell the emission that is linear between the powers at its corners. Its vertices must have
    /// theirs.
    void setEmission(const Mesh& mesh, int cell, const std::array<float, 4>& powers);

    /// Adds another enclosure of the same mesh as a further copy.
    void append(Enclosure other);
    /// One copy on its own.
    [[nodiscard]] Enclosure copy(int index) const;
    /// The same emitter, so many copies further on.
    [[nodiscard]] Emitter shifted(Emitter emitter, int byCopies) const;

    [[nodiscard]] Records records() const {
        return {vertices.data(), cells.data(), slopes.data(), faces.data(), static_cast<int>(cells.size())};
    }
    [[nodiscard]] PowerRange powerRange() const;

private:
    Enclosure() = default;
    /// Adds copy `index` of `source` after those that it has.
    void takeCopy(const Enclosure& source, int index);
};

Emitter pointEmitter(const Mesh& mesh, const Location& location, double kelvin);
/// These two have a power of zero.
Emitter faceEmitter(const Mesh& mesh, int face);
Emitter cellEmitter(const Mesh& mesh, int cell);

/// Largest for a regular tetrahedron, and near zero for a sliver or a needle. Rays start best in a round
/// cell.
double roundness(const Mesh& mesh, int cell);

/// The mean work of a few trial rays from these emitters, in crossings of a cell.
double workPerRay(const Enclosure& enclosure, std::span<const Emitter> emitters);

/// The corners of a few real rays from `emitter`, in metres.
std::vector<std::vector<Point>> tracePaths(const Mesh& mesh, const Enclosure& enclosure,
                                           const Emitter& emitter, std::uint64_t seed, int count);

} // namespace warpfield::rays
