// Where a flight starts, and in which direction.
#pragma once

#include "kernels/rays/generators.h"
#include "kernels/rays/intrinsics.h"
#include "kernels/rays/method.h"
#include "kernels/rays/records.h"

namespace warpfield::rays {

/// Point `index` of a rank-1 lattice that is even at every power of two, and nearly so between them.
/// Its generating vector is from Cools, Kuo and Nuyens (2006). The random shift, which makes every point
/// uniform, is from Cranley and Patterson (1976).
WARPFIELD_HD Draw latticePoint(std::uint64_t index, const Draw& shift) {
    auto bits = static_cast<std::uint32_t>(index);
    std::uint32_t mask = ~0U;
    WARPFIELD_UNROLL
    for (int width = 16; width > 0; width /= 2) { // Reverses the bits.
        mask ^= mask << width;
        bits = (bits >> width & mask) | (bits << width & ~mask);
    }
    return {bits + shift[0], bits * 182667U + shift[1], bits * 469891U + shift[2], bits * 498753U + shift[3]};
}

/// Uniform over the sphere if `face` is negative; otherwise diffuse, away from that wall face.
template <typename Real>
WARPFIELD_HD Vector<Real> drawDirection(const Records& records, int face, const Draw& draw) {
    const Real u = uniform<Real>(draw[0]);
    const Real cosine = face < 0 ? 1 - 2 * u : std::sqrt(1 - u);
    const Real sine = std::sqrt(face < 0 ? 4 * u * (1 - u) : u);
    const auto [x, y] = pointOnCircle(uniform<Real>(draw[1]));
    const Vector<Real> local{sine * x, sine * y, cosine};
    return face < 0 ? local
                    : Axes<Real>::around(records.faces[face].normal.template as<Real>()).toWorld(local);
}

/// Uniform over the emitter. A cell takes one random number more than a face, which is `depthBits`.
template <typename Real>
WARPFIELD_HD Place<Real> drawPlace(const Emitter& emitter, const Draw& draw, std::uint32_t depthBits) {
    const auto& [cell, corners, weights] = emitter.place;
    if (emitter.extent == Emitter::Extent::Point)
        return {cell, corners, {weights[0], weights[1], weights[2], weights[3]}};
    const Real across = std::sqrt(uniform<Real>(draw[2]));
    const Real along = uniform<Real>(draw[3]);
    const Real depth = emitter.extent == Emitter::Extent::Cell ? std::cbrt(uniform<Real>(depthBits)) : 1;
    return {cell,
            corners,
            {depth * (1 - across), depth * across * (1 - along), depth * across * along, 1 - depth}};
}

template <typename Real>
WARPFIELD_HD Vector<Real> mirrored(Vector<Real> direction, const WallFace& mirror) {
    const Vector<Real> normal = mirror.normal.as<Real>();
    const Vector<Real> turned = direction + 2 * std::abs(dot(direction, normal)) * normal;
    // One step of Newton's method keeps its length at 1, however often it is reflected.
    return (3 - dot(turned, turned)) / 2 * turned;
}

/// The same point of a sheet, in the cell on its other side.
template <typename Real>
WARPFIELD_HD Place<Real> placeBeyond(const Place<Real>& place, const WallFace& sheet) {
    const auto& [cell, corners, weights] = place;
    return {sheet.cellBeyond,
            {corners[1], corners[0], corners[2], sheet.apexBeyond},
            {weights[1], weights[0], weights[2], weights[3]}};
}

} // namespace warpfield::rays
