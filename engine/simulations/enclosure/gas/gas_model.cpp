#include "engine/simulations/enclosure/gas/gas_model.h"

#include "engine/core/text.h"

namespace warpfield {
namespace {

constexpr auto fillingStage = "Filling in the gas";

std::vector<GasModel::Property> propertiesOf(const RaySettings& settings, const Geometry& geometry,
                                             const Progress& progress) {
    if (settings.equilibrium && settings.gas != GasKind::Grey)
        refuse("Radiative equilibrium is solved only for a grey gas, and not for a flue gas, whose weights "
               "depend on the temperature that is sought. Leave out equilibrium, or set gas to grey.");
    std::vector<GasModel::Property> properties;
    const auto add = [&](double GasState::*member, const Assignments& values, GasField::Kind kind) {
        properties.push_back({{std::move(kind), values, settings.optionalWalls, geometry, progress}, member});
    };
    constexpr double opaque = 1e12;
    add(&GasState::absorption, settings.absorption,
        {"absorption", 0, opaque, {"absorption", "kappa", "absorption coefficient"}});
    add(&GasState::scattering, settings.scattering,
        {"scattering", 0, opaque, {"scattering", "scattering coefficient"}});
    if (settings.gas != GasKind::Grey) {
        add(&GasState::h2o, settings.h2o, {"h2o", 0, 1});
        add(&GasState::co2, settings.co2, {"co2", 0, 1});
    }
    if (settings.equilibrium)
        add(&GasState::release, settings.heatRelease, {"heat-release", -greatestHeat, greatestHeat});
    else
        add(&GasState::kelvin, settings.temperature,
            {"temperature", 0, hottestKelvin, {"temperature", "t", "gas temperature"}, true});
    return properties;
}

GasState checkedMixture(const GasState& gas, rays::Point point) {
    constexpr double rounding = 1e-4; // Of a flow solver's fractions.
    if (gas.h2o + gas.co2 > 1 + rounding)
        checkedAt(point, gas.h2o + gas.co2, "sum of the mole fractions h2o and co2", 0, 1, false);
    return gas;
}

/// Whether it decides what a grey gas emits.
bool shapesEmission(const GasModel::Property& property) {
    return property.member != &GasState::absorption && property.member != &GasState::scattering;
}

} // namespace

GasModel::GasModel(const RaySettings& settings, const Geometry& geometry, const Progress& progress)
    : geometry_(geometry), equilibrium_(settings.equilibrium),
      properties_(propertiesOf(settings, geometry, progress)),
      spectrum_(settings.gas, settings.pressure, meanWater()) {}

double GasModel::meanWater() const {
    double water = 0;
    double both = 0;
    for (std::size_t node = 0; node < geometry_.nodeVolumes.size(); ++node) {
        const GasState gas = atNode(node);
        water += geometry_.nodeVolumes[node] * gas.h2o;
        both += geometry_.nodeVolumes[node] * (gas.h2o + gas.co2);
    }
    return both > 0 ? water / both : 0.5;
}

GasState GasModel::at(const rays::Location& location) const {
    GasState gas;
    for (const auto& [field, member] : properties_)
        gas.*member = field.at(location);
    return checkedMixture(gas, geometry_.mesh.pointAt(location));
}

GasState GasModel::atNode(std::size_t node) const {
    GasState gas;
    for (const auto& [field, member] : properties_)
        gas.*member = field.atNode(node);
    return checkedMixture(gas, geometry_.mesh.nodes[node]);
}

void GasModel::fill(std::span<rays::Enclosure> enclosures, const Progress& progress) const {
    if (equilibrium_)
        return fillInEquilibrium(enclosures.front(), progress);
    const rays::Mesh& mesh = geometry_.mesh;
    for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
        const GasState gas = atNode(node);
        const GreyGases gases = spectrum_.split(gas);
        for (std::size_t grey = 0; grey < enclosures.size(); ++grey)
            enclosures[grey].vertices[node].power = powerOf(gases[grey], gas.kelvin);
    }

    const double metres = mesh.diameter();
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        progress.count(fillingStage, cell, mesh.cells.size());
        const CornerPowers powers = cornerPowers(enclosures, cell);
        const GasState middle = inCell(cell);
        const GreyGases gases = spectrum_.split(middle);
        for (std::size_t grey = 0; grey < enclosures.size(); ++grey) {
            rays::Cell& record = enclosures[grey].cells[cell];
            record.absorption = static_cast<float>(gases[grey].absorption * metres);
            record.scattering = static_cast<float>(middle.scattering * metres);
            enclosures[grey].setEmission(mesh, cell, powers[grey]);
        }
    }
}

GasModel::CornerPowers GasModel::cornerPowers(std::span<const rays::Enclosure> enclosures, int cell) const {
    std::array<GasState, 4> corners{};
    for (const Property& property : properties_)
        if (shapesEmission(property))
            for (int corner = 0; const double value : property.field.within(cell).corners)
                corners[corner++].*property.member = value;

    CornerPowers powers{};
    for (int corner = 0; corner < 4; ++corner) {
        const int node = geometry_.mesh.cells[cell][corner];
        const bool isAsNode = std::ranges::all_of(properties_, [&](const Property& property) {
            return !shapesEmission(property) ||
                   property.field.atNode(node) == corners[corner].*property.member;
        });
        const GreyGases own = isAsNode ? GreyGases() : spectrum_.split(corners[corner]);
        for (std::size_t grey = 0; grey < enclosures.size(); ++grey)
            powers[grey][corner] =
                isAsNode ? enclosures[grey].vertices[node].power : powerOf(own[grey], corners[corner].kelvin);
    }
    return powers;
}

/// The gas sends on all that it absorbs, which is isotropic scattering, and adds what is released in it.
void GasModel::fillInEquilibrium(rays::Enclosure& enclosure, const Progress& progress) const {
    const rays::Mesh& mesh = geometry_.mesh;
    const double metres = mesh.diameter();
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        progress.count(fillingStage, cell, mesh.cells.size());
        const GasState gas = inCell(cell);
        if (gas.absorption == 0 && gas.release != 0)
            refuse(QString("Heat is released at %1, where the absorption is 0, so the gas cannot radiate it "
                           "away at any temperature.")
                       .arg(pointText(mesh.centroid(cell))));
        enclosure.cells[cell].scattering = static_cast<float>((gas.absorption + gas.scattering) * metres);
        enclosure.cells[cell].power = static_cast<float>(gas.release / 4 * metres);
        if (gas.release != 0)
            enclosure.cells[cell].emission = rays::Emission::Released;
    }
}

Quantities GasModel::sources() const {
    Quantities sources;
    for (const Property& property : properties_)
        sources.set({QString(property.field.name()).replace('-', '_'), property.field.origin()});
    if (equilibrium_)
        sources.set({"temperature", QString("found from radiative equilibrium")});
    return sources;
}

} // namespace warpfield
