#include "engine/simulations/enclosure/parameter_rows.h"

#include "engine/simulations/enclosure/bindings.h"
#include "engine/simulations/enclosure/display/view_rows.h"
#include "engine/simulations/enclosure/gas.h"

namespace warpfield {
namespace {

bool builtIn(const Settings& settings) {
    return settings.as<RaySettings>().mesh.isEmpty();
}

bool hasOptionalWalls(const Settings& settings) {
    return !optionalWalls().format(settings).isEmpty();
}

std::vector<Parameter> problemRows() {
    return {
        {.key = "shape",
         .label = "Shape",
         .value = shapeChoice(),
         .help = "The built-in mesh.",
         .saved = builtIn},
        {.key = "mesh",
         .label = "Mesh file",
         .value = meshFile(),
         .help = "A Gmsh file of tetrahedra (.msh, format 2 or 4), in place of the built-in mesh."},
        {.key = "size",
         .label = "Mesh size",
         .value = solidSize(&RaySettings::size, words("3 5 9 13 17 21 27 33 41 56 81")),
         .help = "Grid points along each side of the built-in mesh, walls included.",
         .matters = builtIn},
        {.key = "mesh-scale",
         .label = "Metres a unit",
         .value = number(&RaySettings::meshScale, 1e-12, 1e12, words("1e-6 0.001 0.01 0.0254 0.3048 1 1000")),
         .help = "Metres for each unit in the mesh file: 0.001 for millimetres.",
         .matters = std::not_fn(builtIn)},
        {.key = "absorption",
         .label = "Absorption, 1/m",
         .value = gasProperty(&RaySettings::absorption),
         .help = "Of the gas, in 1/m: a formula in x, y and z, or mesh for the mesh file's data."},
        {.key = "temperature",
         .label = "Temperature, K",
         .value = gasProperty(&RaySettings::temperature),
         .help = "Of the gas, in K: a formula in x, y and z, or mesh for the mesh file's data."},
        {.key = "emissivity",
         .label = "Wall emissivity",
         .value = perWall(&RaySettings::emissivity, "E", 1),
         .help = "From 0 to 1, for all walls or for one, as in 0.5; top=0.9. The flag may be repeated."},
        {.key = "wall-temperature",
         .label = "Walls, K",
         .value = perWall(&RaySettings::wallTemperature, "T", hottestKelvin),
         .help = "In K, for all walls or for one, as in 300; top=900. The flag may be repeated."},
        {.key = "optional-walls",
         .label = "Optional walls",
         .value = optionalWalls(),
         .effect = Effect::None,
         .help =
             "Walls that the mesh may lack, with a warning. A new mesh or shape adds all that have settings.",
         .saved = hasOptionalWalls},
        {.key = "scattering",
         .label = "Scattering, 1/m",
         .value = gasProperty(&RaySettings::scattering),
         .folded = true,
         .help = "Isotropic, in 1/m: a formula in x, y and z, or mesh for the mesh file's data."},
        {.key = "extent",
         .label = "Extent, m",
         .value = extent(),
         .folded = true,
         .help = "The sides of the built-in mesh's bounding box, in metres.",
         .matters = builtIn},
        {.key = "view-factors",
         .label = "View factors",
         .value = presence(&RaySettings::viewFactors),
         .folded = true,
         .help = "Also find which part of each wall's view every wall fills. The gas plays no part in it."},
    };
}

std::vector<Parameter> methodRows() {
    using namespace rays;
    return {
        {.key = "rays",
         .label = "Rays a node",
         .value = whole(&RaySettings::raysPerNode, 1, countless,
                        words("32 128 448 1792 7168 28672 114688 1000000")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .help = "Rays from each node and from each wall triangle."},
        {.key = "sampling",
         .label = "Directions",
         .value =
             choice(&RaySettings::sampling, {{"lattice", Sampling::Lattice}, {"plain", Sampling::Plain}}),
         .group = Group::Method,
         .folded = true,
         .help =
             "Spread evenly by a shifted lattice, or each on its own, when the error falls as 1/sqrt(N)."},
        {.key = "generator",
         .label = "Generator",
         .value = choice(&RaySettings::generator,
                         {{"philox", Generator::Philox}, {"mrg32k3a", Generator::Mrg32k3a}}),
         .group = Group::Method,
         .folded = true,
         .help = "The source of random numbers."},
        {.key = "seed",
         .label = "Seed",
         .value = whole(&RaySettings::seed, 0, countless, words("0 1 2 3 4 5 6 7 8 9 10")),
         .group = Group::Method,
         .folded = true,
         .help = "On one kind of device, the same seed gives the same bits."},
        {.key = "probe-rays",
         .label = "Rays a probe",
         .value = withoutEditor(whole(&RaySettings::probeRays, 1, countless, {})),
         .effect = Effect::View,
         .group = Group::Method,
         .help = "Rays from each --probe."},
    };
}

} // namespace

std::vector<Parameter> rayRows() {
    std::vector<Parameter> rows = problemRows();
    std::ranges::move(methodRows(), std::back_inserter(rows));
    std::ranges::move(rayViewRows(), std::back_inserter(rows));
    return rows;
}

} // namespace warpfield
