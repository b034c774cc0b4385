// Gives the walls of a mesh their settings, by name.
#pragma once

#include "engine/simulations/enclosure/assignments.h"
#include "engine/simulations/enclosure/geometry.h"
#include "kernels/rays/enclosure.h"

namespace warpfield {

constexpr ValueRules emissivityRules{.onWalls = true, .highest = 1};
constexpr ValueRules wallTemperatureRules{.onWalls = true, .highest = hottestKelvin};
constexpr ValueRules wallFluxRules{
    .onWalls = true, .lowest = -greatestHeat, .highest = greatestHeat, .takesNone = true};

/// The walls that have an emissivity or a temperature of their own, each once.
QStringList wallsWithSettings(const RaySettings& settings);

/// One for each part of the boundary, which takes the setting of the smallest of its surfaces that has one.
/// Refuses a name that the mesh does not have, unless it is optional.
std::vector<rays::Wall> wallsOf(const RaySettings& settings, const Geometry& geometry);

/// Of settings for walls that the mesh does not have.
std::vector<Warning> wallWarnings(const RaySettings& settings, const Geometry& geometry);

} // namespace warpfield
