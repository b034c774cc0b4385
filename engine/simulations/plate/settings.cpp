#include "engine/simulations/plate/settings.h"

#include "engine/simulations/plate/conditions/plate_formula.h"

namespace warpfield {

std::optional<Material> ownMaterial(const PlateSettings& settings) {
    for (const Material& material : materials())
        if (plainNumber(settings.conductivity) == material.conductivity &&
            plainNumber(settings.capacity) == material.capacity())
            return material;
    return std::nullopt;
}

bool isGeneralPlate(const PlateSettings& settings) {
    const auto generalEdge = [](const EdgeCondition* edge) {
        return !edge->surroundings.empty() || usesTime(edge->temperature);
    };
    const auto generalShape = [](const DrawnShape& shape) {
        return shape.ink.kind == ShapeInk::Kind::Material || shape.ink.kind == ShapeInk::Kind::Fluid ||
               (!shape.ink.value.isEmpty() && !plainNumber(shape.ink.value));
    };
    return settings.extent || settings.duration > 0 || settings.geometry != PlateGeometry::Plane ||
           plainNumber(settings.conductivity) != 1 || plainNumber(settings.initial) != 0 ||
           !settings.capacity.isEmpty() || std::ranges::any_of(settings.edges(), generalEdge) ||
           std::ranges::any_of(settings.shapes, generalShape) || usesTime(settings.source) ||
           usesTime(settings.exact);
}

void moveToGeneralDefaults(Settings& settings) {
    if (auto& plate = settings.as<PlateSettings>(); isGeneralPlate(plate)) {
        plate.stencil = relax::Stencil::FivePoint;
        settings.precision = Precision::Double;
    }
}

} // namespace warpfield
