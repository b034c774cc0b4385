// The enclosure as a ray reads it. Lengths are in diameters of the mesh, counted from its centre, so that
// single precision serves a mesh in millimetres or far from the origin as well as any other.
#pragma once

#include "kernels/rays/vector.h"

#include <array>

namespace warpfield::rays {

struct alignas(16) Vertex {
    Vector<float> position;
    float power = 0; ///< σT⁴, in W/m². It comes with the position, in one load of 16 bytes.
};

/// How σT⁴ varies within a cell.
enum class Emission : unsigned {
    Uniform,
    Interpolated, ///< Linearly, between the powers of its vertices.
    Sloped,       ///< Linearly, by a Slope of its own, since it jumps at a vertex.
    Released, ///< It is in equilibrium, and absorbs nothing for good. Its power is what a ray gains in a unit
              ///< of length.
};

/// One memory sector a cell. A ray knows three of its corners from the face that it came through.
/// This record is from Aman, Demirci and Güdükbay (2022).
struct alignas(32) Cell {
    std::array<int, 4> neighbours; ///< As in Mesh::neighbours.
    unsigned cornerXor : 30;       ///< Of all four corners: XOR with three gives the fourth.
    Emission emission : 2;
    float absorption;
    float scattering;
    float power; ///< The mean σT⁴, in W/m².

    [[nodiscard]] WARPFIELD_HD bool isPlain() const {
        return (scattering == 0) & (emission <= Emission::Interpolated);
    }
};

struct alignas(16) Slope {
    Vector<float> gradient;
    float atOrigin = 0;
};

/// A ray that meets it gives up `emissivity` of its weight for `power`, and takes `source` along.
struct alignas(16) WallFace {
    Vector<float> normal; ///< Into the gas.
    float emissivity = 1;
    float power = 0;
    float source = 0; ///< In W/m²: what leaves the face beyond what it reflects, emits and lets through.
    bool isMirror = false;
    float crossing = 0; ///< The chance that a ray goes on from the other side of a sheet,
    int cellBeyond = 0; ///< into this cell,
    int apexBeyond = 0; ///< whose corner off the sheet is this one.
    int wall = 0;
    float share = 1; ///< Its area, over the mean area of its wall's faces.
};

/// A point in a cell.
template <typename Real>
struct Place {
    int cell = 0;
    std::array<int, 4> corners{}; ///< Positively oriented.
    std::array<Real, 4> weights{};
};

/// Where rays start.
struct Emitter {
    /// Over what the starts are spread. Unless it is a point, the place's weights are drawn for each ray.
    enum class Extent { Point, Face, Cell };

    Place<float> place; ///< On a wall, the corners of the face come first.
    int face = -1;      ///< Rays leave this wall face diffusely. Without one they go in all directions.
    float power = 0;    ///< The local σT⁴. Rays tally their differences from it.
    Extent extent = Extent::Point;
};

/// Pointers into the memory of whichever processor is casting.
struct Records {
    const Vertex* vertices = nullptr;
    const Cell* cells = nullptr;
    const Slope* slopes = nullptr; ///< One a cell, or null if no cell is sloped.
    const WallFace* faces = nullptr;
    int cellCount = 0;
};

} // namespace warpfield::rays
