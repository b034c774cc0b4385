#include "engine/simulations/enclosure/mesh/names.h"

namespace warpfield {

qsizetype indexOfName(const QStringList& names, const QString& name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end())
        found = std::ranges::find(names, name.toCaseFolded(),
                                  [](const QString& known) { return known.toCaseFolded(); });
    return found == names.end() ? -1 : found - names.begin();
}

QStringList namesOf(const std::vector<CellGroup>& groups) {
    QStringList names;
    for (const CellGroup& group : groups)
        names << group.name;
    return names;
}

} // namespace warpfield
