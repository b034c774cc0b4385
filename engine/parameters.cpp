// Questions to the parameter table. The table itself is parameter_table.cpp.
#include "engine/parameters.h"

namespace warpfield {

const Parameter& parameter(Kind kind, const QString& key) {
    for (const Parameter& row : parameters())
        if (row.key == key && row.appliesTo(kind))
            return row;
    refuse(QString("This scene has no setting \"%1\". warpfield --help lists the settings of each kind.").arg(key));
}

void setValue(Settings& settings, const QString& key, const QString& text) {
    const Parameter& row = parameter(settings.kind, key);
    naming(key, [&] { row.value.parse(settings, text); });
}

QString valueText(const Settings& settings, const QString& key) {
    return parameter(settings.kind, key).value.format(settings);
}

Effect effectOfChange(const Settings& from, const Settings& to) {
    Effect strongest = from.scene == to.scene ? Effect::None : Effect::Restart;
    for (const Parameter& row : parameters())
        if (row.appliesTo(to.kind) && row.value.format(from) != row.value.format(to))
            strongest = std::max(strongest, row.effect);
    return strongest;
}

QString groupName(Group group) {
    switch (group) {
    case Group::Problem: return "Problem";
    case Group::Method: return "Method";
    case Group::Execution: return "Execution";
    case Group::View: return "View";
    case Group::Window: return "Window";
    }
    return {};
}

} // namespace warpfield
