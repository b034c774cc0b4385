#include "engine/formats/mesh/vtk_tags.h"

#include "engine/formats/mesh/cell_groups.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield {
namespace {

/// "Cell Entity_Ids" becomes "cellentityids".
QString bareTagName(const QString& name) {
    static const QRegularExpression trimmings(R"([\s_-])");
    return name.toLower().remove(trimmings);
}

/// The best first.
const QStringList& tagNames() {
    static const QStringList names =
        QString(
            "gmsh:physical wall cellentityids medit:ref matid material materialid materialids region "
            "regionid "
            "regionids regions boundary boundaryid boundaryids modelfaceid modelregionid faceid patchid zone "
            "zoneid "
            "cellzone blockid objectid elementblockids celltags facettags attribute marker markers subdomain "
            "subdomains tag tags su2:tag nastran:ref tetgen:ref ugrid:ref avsucd:material netgen:index "
            "nodegroups")
            .split(' ');
    return names;
}

bool onlyNumbersThings(const QString& name) {
    static const QRegularExpression pattern(
        "^(gmsh:(geometrical|dimtags)|.*gmsh:boundingentities|vtk(original|ghost|valid|process|block|"
        "composite).*|"
        "(global|pedigree)?(node|point|cell|element)?ids?|node|cell)$");
    return bareTagName(name).contains(pattern);
}

bool isTag(double value) {
    return std::abs(value) < 1e15 && value == std::floor(value);
}

bool holdsTags(const MeshData& array) {
    return tagNames().contains(bareTagName(array.name)) &&
           std::ranges::all_of(array.values, [](double value) { return isTag(value) || std::isnan(value); });
}

/// To Gmsh, 0 is no group and a sign only tells which way round it is. To others, what is negative is no
/// group.
std::optional<std::int64_t> groupOfTag(double tag, bool fromGmsh) {
    if (!isTag(tag) || (fromGmsh ? tag == 0 : tag < 0))
        return std::nullopt;
    return static_cast<std::int64_t>(std::abs(tag));
}

/// None if the array puts no cell of that dimension in a group.
std::vector<CellGroup> groupsFromTags(const MeshData& tags, int dimension, const CellList& cells,
                                      const std::vector<VtkArray>& fieldData) {
    CellGroups groups;
    for (const auto& [name, values] : fieldData)
        if (values.size() == 2 && values[1] == dimension && isTag(values[0]))
            groups.name(static_cast<std::int64_t>(values[0]), name, false);
    const bool fromGmsh = bareTagName(tags.name) == "gmsh:physical";
    for (int cell = 0; cell < std::ssize(tags.values); ++cell)
        if (const std::optional group = groupOfTag(tags.values[cell], fromGmsh);
            group && (dimension == 2 ? isSurface(cells.shape(cell)) : isSolid(cells.shape(cell))))
            groups.add(*group, cell);
    return groups.finish();
}

} // namespace

void takeTags(const std::vector<VtkArray>& fieldData, MeshFile& file) {
    std::vector<const MeshData*> candidates;
    for (const auto& [key, array] : file.data)
        if (array.place == MeshData::Place::Cells && holdsTags(array))
            candidates.push_back(&array);
    std::ranges::stable_sort(
        candidates, {}, [](const MeshData* array) { return tagNames().indexOf(bareTagName(array->name)); });

    // An array whose groups lose to those of a better one stays among the data, so that the user hears of it.
    QStringList taken;
    for (const MeshData* tags : candidates) {
        bool won = false;
        bool lost = false;
        for (const int dimension : {2, 3}) {
            std::vector<CellGroup>& chosen = dimension == 2 ? file.surfaces : file.volumes;
            std::vector<CellGroup> groups = groupsFromTags(*tags, dimension, file.cells, fieldData);
            if (groups.empty())
                continue;
            (chosen.empty() ? won : lost) = true;
            if (chosen.empty())
                chosen = std::move(groups);
        }
        if (won || !lost)
            taken << tags->name << tags->name + " (nodes)";
    }
    std::erase_if(file.data, [&](const auto& entry) {
        const MeshData& array = entry.second;
        return taken.contains(array.name) || onlyNumbersThings(array.name) ||
               (array.place == MeshData::Place::Nodes && holdsTags(array));
    });
    file.skippedData.removeIf(onlyNumbersThings);
}

} // namespace warpfield
