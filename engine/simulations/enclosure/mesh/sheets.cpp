#include "engine/simulations/enclosure/mesh/sheets.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/geometry.h"
#include "engine/simulations/enclosure/mesh/face_index.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/mesh/wall_condition.h"
#include "engine/simulations/enclosure/wall_text.h"

namespace warpfield {
namespace {

/// All that goes by one name.
struct Sheet {
    QString name;
    std::vector<TriangleNodes> triangles{}; ///< Each in rising order, and sorted.
    std::vector<WallCondition> conditions{};
    bool hasFaces = false;

    [[nodiscard]] bool holds(const rays::Mesh& mesh, const rays::Face& face) const {
        return std::ranges::binary_search(triangles, inRisingOrder(fileNodesOf(mesh, face))) ||
               std::ranges::any_of(
                   conditions, [&](const WallCondition& condition) { return condition.isMetBy(mesh, face); });
    }
};

Sheet sheetNamed(const QString& name, const RaySettings& settings, const MeshFile& file) {
    Sheet sheet{name};
    QStringList known = namesOf(file.surfaces);
    if (const qsizetype surface = indexOfName(known, name); surface >= 0)
        for (const int cell : file.surfaces[surface].cells)
            for (const TriangleNodes& triangle : trianglesOf(file, cell))
                sheet.triangles.push_back(inRisingOrder(triangle));
    std::ranges::sort(sheet.triangles);

    for (const std::pair<QString, QString>& wall : settings.wallConditions) {
        known << wall.first;
        if (wall.first.compare(name, Qt::CaseInsensitive) == 0)
            naming("wall " + name, [&] {
                if (!patchPoint(wall.second))
                    sheet.conditions.emplace_back(wall.second);
            });
    }
    if (indexOfName(known, name) < 0)
        refuse(
            QString("There is no surface \"%1\" to make a sheet of. %2Name the faces of a sheet in the mesh "
                    "file, or by a condition, as in --wall \"%1=z=0.5\".")
                .arg(name, known.empty() ? "" : "The surfaces are " + quotedNames(known) + ". "));
    return sheet;
}

} // namespace

bool isSheet(const RaySettings& settings, const QString& name) {
    return settings.sheets.contains(name, Qt::CaseInsensitive);
}

void cutSheets(const RaySettings& settings, const MeshFile& file, rays::Mesh& mesh,
               const Progress& progress) {
    if (settings.sheets.empty())
        return;
    std::vector<Sheet> sheets;
    for (const QString& name : settings.sheets)
        sheets.push_back(sheetNamed(name, settings, file));
    rays::cutAlong(mesh, [&](const rays::Face& face) {
        progress.count("Cutting the sheets", face.cell, mesh.cells.size());
        bool cut = false;
        for (Sheet& sheet : sheets)
            if (sheet.holds(mesh, face))
                cut = sheet.hasFaces = true;
        return cut;
    });
    for (const Sheet& sheet : sheets)
        if (!sheet.hasFaces)
            refuse(
                QString("The sheet \"%1\" has no face between two cells of the gas, which lies %2. A sheet "
                        "must follow the faces of the cells; a surface on the boundary is a wall already.")
                    .arg(sheet.name, boundsText(mesh.lowest, mesh.highest)));
}

} // namespace warpfield
