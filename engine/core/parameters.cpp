#include "engine/core/parameters.h"

#include "engine/core/simulation_type.h"

namespace warpfield {

std::span<const Parameter> parameters(const Settings& settings) {
    return settings.type->rows;
}

bool offers(const Settings& settings, const QString& key) {
    return std::ranges::count(parameters(settings), key, &Parameter::key) > 0;
}

const Parameter& parameter(const Settings& settings, const QString& key) {
    for (const Parameter& row : parameters(settings))
        if (row.key == key)
            return row;
    refuse(QString("This scene has no setting \"%1\". warpfield --help lists the settings of each kind.")
               .arg(key));
}

void setValue(Settings& settings, const QString& key, const QString& text) {
    const Parameter& row = parameter(settings, key);
    naming(key, [&] { row.value.parse(settings, text); });
}

QString valueText(const Settings& settings, const QString& key) {
    return parameter(settings, key).value.format(settings);
}

Settings changed(Settings settings, const QString& changes) {
    for (const QString& change : changes.split(' ', Qt::SkipEmptyParts))
        setValue(settings, change.section('=', 0, 0), change.section('=', 1));
    return settings;
}

void checkObstacles(const Settings& settings) {
    for (const Parameter& row : parameters(settings)) {
        if (!row.obstacle)
            continue;
        const QString value = row.value.format(settings);
        if (const QString obstacle = row.obstacle(settings, value); !obstacle.isEmpty())
            refuse(QString("Cannot take %1 %2: %3.").arg(row.key, value, obstacle));
    }
}

Effect effectOfChange(const Settings& from, const Settings& to) {
    if (from.scene != to.scene || from.type != to.type)
        return Effect::Restart;
    Effect strongest = Effect::None;
    for (const Parameter& row : parameters(to))
        if (row.value.format(from) != row.value.format(to))
            strongest = std::max(strongest, row.effect);
    return strongest;
}

QString groupName(Group group) {
    switch (group) {
    case Group::Problem: return "Problem";
    case Group::Method: return "Method";
    case Group::Execution: return "Execution";
    case Group::View: return "View";
    case Group::Slice: return "Slice";
    case Group::Window: return "Window";
    case Group::Closer: return "Look closer";
    }
    return {};
}

} // namespace warpfield
