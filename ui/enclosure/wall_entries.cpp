#include "ui/enclosure/wall_entries.h"

#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/wall_text.h"

namespace warpfield {
namespace {

using Kind = WallEntry::Kind;
using Role = WallEntry::Role;

void forgetWall(RaySettings& settings, const QString& name) {
    for (const NamedSetting& setting : wallSettings)
        setting.forget(settings, name);
    setListed(settings.mirrors, name, false);
    setListed(settings.sheets, name, false);
    if (settings.highlight == name)
        settings.highlight.clear();
}

/// Those that the mesh has without any condition.
QStringList namesOfMesh(const Geometry& geometry) {
    QStringList names = namesOf(geometry.source->file.surfaces) + namesOf(geometry.source->file.volumes);
    for (const std::string& name : geometry.source->shape.wallNames)
        names << QString::fromStdString(name);
    return names;
}

} // namespace

Kind WallEntry::kind(const RaySettings& settings) const {
    if (role == Role::Inner && !isListed(settings.sheets, name))
        return Kind::Open;
    for (const QString& giver : lineage) { // The nearest name that says anything decides.
        if (isListed(settings.mirrors, giver))
            return Kind::Mirror;
        if (const std::optional<QString> flux = wallFluxSetting.ownValue(settings, giver))
            return *flux == "none" ? Kind::Temperature : Kind::Flux;
        if (wallTemperatureSetting.ownValue(settings, giver))
            return Kind::Temperature;
    }
    return settings.wallFlux.usual == "none" ? Kind::Temperature : Kind::Flux;
}

QList<Kind> WallEntry::kinds(const RaySettings& settings) const {
    QList<Kind> kinds{Kind::Temperature, Kind::Flux};
    if (role != Role::Usual)
        kinds << Kind::Mirror;
    if (mayBeSheet && condition(settings).isEmpty())
        kinds << Kind::Open;
    return kinds;
}

void WallEntry::setKind(Settings& settings, Kind wanted) const {
    auto& own = settings.as<RaySettings>();
    if (wanted == kind(own))
        return;
    if (role == Role::Usual)
        return wallFluxSetting.assign(settings, {}, wanted == Kind::Flux ? "0" : "none");
    if (wanted == Kind::Open)
        return forgetWall(own, name);

    if (role == Role::Inner)
        setListed(own.sheets, name, true);
    setListed(own.mirrors, name, wanted == Kind::Mirror);
    wallFluxSetting.forget(own, name);
    if (wanted != Kind::Temperature)
        wallTemperatureSetting.forget(own, name);
    if (wanted == Kind::Mirror)
        emissivitySetting.forget(own, name);
    else if (wanted != kind(own))
        wallFluxSetting.assign(settings, name, wanted == Kind::Flux ? "0" : "none");
}

QString WallEntry::condition(const RaySettings& settings) const {
    QString last;
    for (const auto& [named, text] : settings.wallConditions)
        last = isListed({named}, name) ? text : last;
    return last;
}

void WallEntry::remove(RaySettings& settings, const Geometry& geometry) const {
    std::erase_if(settings.wallConditions, [&](const auto& entry) { return isListed({entry.first}, name); });
    if (role == Role::Missing || !isListed(namesOfMesh(geometry), name))
        forgetWall(settings, name);
}

std::vector<WallEntry> wallEntries(const RaySettings& settings, const Geometry& geometry) {
    const Boundary& boundary = geometry.boundary;
    std::vector<WallEntry> entries(1);
    for (int index = 0; index < boundary.names.size(); ++index) {
        const QString& name = boundary.names[index];
        WallEntry entry{Role::Covered, name, {name}};
        entry.mayBeSheet = isListed(settings.sheets, name);
        if (index < std::ssize(geometry.mesh.wallNames)) {
            entry.role = Role::Wall;
            entry.wall = index;
            for (const int giver : boundary.parts[index])
                entry.lineage << boundary.names[giver];
        }
        entries.push_back(entry);
    }
    for (const QString& name : boundary.inner)
        entries.push_back({Role::Inner, name, {name}, -1, true});

    const QStringList known = boundary.names + boundary.inner;
    for (const QString& name : namesWithWallSettings(settings))
        if (findName(known, name) < 0)
            entries.push_back({Role::Missing, name, {name}});
    return entries;
}

} // namespace warpfield
