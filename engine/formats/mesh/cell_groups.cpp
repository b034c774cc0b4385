#include "engine/formats/mesh/cell_groups.h"

#include "engine/core/text.h"

namespace warpfield {

void CellGroups::name(std::int64_t group, const QString& name, bool certain) {
    if (name.trimmed().isEmpty())
        return;
    names_[group] = name;
    if (certain)
        cells_.try_emplace(group);
}

void CellGroups::add(std::int64_t group, int cell) {
    constexpr std::size_t mostGroupsEach = 32;
    constexpr std::size_t allowance = 1 << 20;
    if (++members_ > mostGroupsEach * cell + allowance)
        refuse(QString("its cells are in more than %1 groups each. Remove the groups that you do not need")
                   .arg(mostGroupsEach));
    cells_[group].push_back(cell);
}

std::vector<CellGroup> CellGroups::finish() {
    std::vector<CellGroup> groups;
    std::map<QString, std::size_t> placeOfName;
    for (const auto& [number, cells] : cells_) {
        const QString& name = names_.try_emplace(number, QString::number(number)).first->second;
        const auto [entry, isNew] = placeOfName.try_emplace(name, groups.size());
        if (isNew)
            groups.push_back({name, number});
        std::ranges::copy(cells, std::back_inserter(groups[entry->second].cells));
    }
    return groups;
}

} // namespace warpfield
