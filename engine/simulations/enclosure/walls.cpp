#include "engine/simulations/enclosure/walls.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/wall_text.h"

namespace warpfield {
namespace {

QString wallsOnOffer(const Boundary& boundary) {
    QStringList names = boundary.names.mid(0, 40);
    std::ranges::transform(names, names.begin(), spelledWall);
    return QString("The walls are %1.").arg(names.join(", "));
}

QStringList missingWalls(const RaySettings& settings, const Boundary& boundary) {
    QStringList names = wallsWithSettings(settings);
    names.removeIf([&](const QString& name) { return findName(boundary.names, name) >= 0; });
    return names;
}

void assign(const Assignments& values, const Boundary& boundary, double rays::Wall::*member,
            std::vector<rays::Wall>& parts) {
    std::map<qsizetype, double> given;
    for (const auto& [name, value] : values.named)
        given[findName(boundary.names, name)] = parseNumber(value);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const std::vector<int>& names = boundary.parts[part];
        const auto smallest = std::ranges::find_if(names, [&](int name) { return given.contains(name); });
        parts[part].*member = smallest != names.end() ? given[*smallest] : parseNumber(values.usual);
    }
}

} // namespace

QStringList wallsWithSettings(const RaySettings& settings) {
    QStringList names;
    for (const Assignments* values : {&settings.emissivity, &settings.wallTemperature})
        for (const auto& [name, value] : values->named)
            names << name;
    names.removeDuplicates();
    return names;
}

std::vector<rays::Wall> wallsOf(const RaySettings& settings, const Geometry& geometry) {
    const Boundary& boundary = geometry.boundary;
    for (const QString& name : missingWalls(settings, boundary))
        if (!settings.optionalWalls.contains(name))
            refuse(QString("There is no wall \"%1\"%2. %3")
                       .arg(name,
                            findName(boundary.inner, name) < 0
                                ? ""
                                : ": that surface is not on the boundary of the gas",
                            wallsOnOffer(boundary)));
    std::vector<rays::Wall> parts(boundary.parts.size());
    assign(settings.emissivity, boundary, &rays::Wall::emissivity, parts);
    assign(settings.wallTemperature, boundary, &rays::Wall::kelvin, parts);
    return parts;
}

std::vector<Warning> wallWarnings(const RaySettings& settings, const Geometry& geometry) {
    const QStringList missing = missingWalls(settings, geometry.boundary);
    if (missing.empty())
        return {};
    return {
        {"unknown-wall",
         QString(
             "The settings for %1 are not used, because this mesh has no such wall. Give them to one of its "
             "own walls, or remove them. %2")
             .arg(quotedNames(missing), wallsOnOffer(geometry.boundary))}};
}

} // namespace warpfield
