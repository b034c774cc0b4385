#include "ui/enclosure/named_values.h"

#include "engine/core/parameters.h"
#include "engine/simulations/enclosure/assignments.h"
#include "engine/simulations/enclosure/wall_text.h"

namespace warpfield {
namespace {

QStringList namesIn(const Assignments& values) {
    QStringList names;
    for (const auto& [name, value] : values.named)
        names << name;
    return names;
}

/// Either may be the one that the user typed.
qsizetype placeOfName(const QStringList& names, const QString& name) {
    if (const qsizetype exact = names.indexOf(name); exact >= 0)
        return exact;
    const auto loose =
        std::ranges::find_if(names, [&](const QString& typed) { return findName({name}, typed) == 0; });
    return loose == names.end() ? -1 : loose - names.begin();
}

} // namespace

std::optional<QString> NamedSetting::ownValue(const RaySettings& settings, const QString& name) const {
    const Assignments& given = settings.*values;
    if (name.isEmpty())
        return given.usual;
    const qsizetype place = placeOfName(namesIn(given), name);
    return place < 0 ? std::nullopt : std::optional(given.named[place].second);
}

QString NamedSetting::valueFor(const RaySettings& settings, const QStringList& names) const {
    for (const QString& name : names)
        if (const std::optional<QString> value = ownValue(settings, name))
            return *value;
    return (settings.*values).usual;
}

void NamedSetting::assign(Settings& settings, const QString& name, const QString& text) const {
    auto& own = settings.as<RaySettings>();
    if (text.isEmpty() && !name.isEmpty())
        return forget(own, name);
    if (text.contains(';'))
        refuse("this is one value, so it has no semicolon");
    // The row checks it, under a name in quotes so that no part of the value can be taken for a name.
    Settings trial = settings;
    parameter(settings, key).value.parse(trial, "\"trial\"=" + text);
    const QString value = (trial.as<RaySettings>().*values).named.back().second;

    Assignments& given = own.*values;
    if (name.isEmpty())
        given.usual = value;
    else if (const qsizetype place = placeOfName(namesIn(given), name); place >= 0)
        given.named[place].second = value;
    else
        given.named.emplace_back(name, value);
}

void NamedSetting::forget(RaySettings& settings, const QString& name) const {
    Assignments& given = settings.*values;
    if (const qsizetype place = placeOfName(namesIn(given), name); place >= 0)
        given.named.erase(given.named.begin() + place);
}

QStringList namesWithWallSettings(const RaySettings& settings) {
    QStringList names = settings.mirrors;
    for (const NamedSetting& setting : wallSettings)
        names << namesIn(settings.*setting.values);
    names.removeDuplicates();
    return names;
}

bool isListed(const QStringList& list, const QString& name) {
    return placeOfName(list, name) >= 0;
}

void setListed(QStringList& list, const QString& name, bool listed) {
    const qsizetype place = placeOfName(list, name);
    if (listed && place < 0)
        list << name;
    if (!listed && place >= 0)
        list.removeAt(place);
}

QString arrayValue(const QString& name) {
    return ValueSource{.array = name}.text();
}

} // namespace warpfield
