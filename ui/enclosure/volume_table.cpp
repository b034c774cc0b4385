#include "ui/enclosure/volume_table.h"

#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/wall_text.h"
#include "engine/simulations/enclosure/walls.h"
#include "ui/settings_model.h"

namespace warpfield {
namespace {

constexpr int firstProperty = 2;

void forgetGasOf(RaySettings& settings, const QString& volume) {
    for (const NamedSetting& setting : gasSettings)
        setting.forget(settings, volume);
}

/// Walls come and go with a solid. Those that go keep their settings, with a warning.
void setSolid(RaySettings& settings, const QString& volume, bool solid) {
    setListed(settings.solids, volume, solid);
    if (solid)
        forgetGasOf(settings, volume);
    else if (settings.highlight == volume)
        settings.highlight.clear();
    settings.optionalWalls = wallsWithSettings(settings);
}

} // namespace

QStringList VolumeTable::namesIn(const RaySettings& settings, const Geometry& geometry) {
    QStringList names = namesOf(geometry.source->file.volumes);
    for (const NamedSetting& setting : gasSettings)
        for (const auto& [name, value] : (settings.*setting.values).named)
            if (findName(names, name) < 0)
                names << name;
    return names;
}

void VolumeTable::refresh() {
    const Settings& settings = settingsModel().settings();
    names_ = namesIn(own(), *detail().geometry);
    properties_.clear();
    QStringList headers{"Volume", "Kind"};
    for (const NamedSetting& setting : gasSettings)
        if (parameter(settings, setting.key).mattersTo(settings)) {
            properties_.push_back(setting);
            headers << setting.title;
        }

    std::vector<Row> rows;
    for (const QString& name : names_) {
        const bool solid = isListed(own().solids, name);
        const bool missing = rows.size() >= detail().geometry->source->file.volumes.size();
        Row& row = rows.emplace_back(Row{{name, Cell::Look::Text, name},
                                         {missing ? "not in mesh"
                                          : solid ? "solid"
                                                  : "gas",
                                          Cell::Look::Menu}});
        for (const NamedSetting& property : properties_)
            row.push_back(solid ? Cell() : valueCell(property, {name}));
    }
    showRows(headers, rows);
}

void VolumeTable::open(int row, int column) {
    const QString name = names_[row];
    const bool solid = isListed(own().solids, name);
    const auto making = [name](bool wanted) {
        return [=](Settings& settings) { setSolid(settings.as<RaySettings>(), name, wanted); };
    };
    if (column >= firstProperty && !solid)
        editValue(properties_[column - firstProperty], {name}, "A number, or a formula in x, y and z.");
    else if (column == 1 && row >= std::ssize(detail().geometry->source->file.volumes))
        offer("removal of a volume", {{"Remove its values", false, [name](Settings& settings) {
                                           forgetGasOf(settings.as<RaySettings>(), name);
                                       }}});
    else if (column == 1)
        offer("kind of volume", {{"Gas", !solid, making(false)},
                                 {"Solid: opaque, and its faces are walls", solid, making(true)}});
}

} // namespace warpfield
