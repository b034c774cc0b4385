#include "engine/simulations/enclosure/geometry.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/mesh/mesh_warnings.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/mesh/outline_warnings.h"
#include "engine/simulations/enclosure/mesh/sheets.h"

#include <cmath>

namespace warpfield {
namespace {

QString recipeOf(const RaySettings& settings, const MeshSource& source) {
    QStringList lines(source.recipe);
    for (const auto& [wall, condition] : settings.wallConditions)
        lines << "wall " + wall << condition;
    for (const QString& sheet : settings.sheets)
        lines << "sheet " + sheet;
    for (const QString& solid : settings.solids)
        lines << "solid " + solid;
    return lines.join('\n');
}

std::vector<double> volumesAroundNodes(const rays::Mesh& mesh) {
    std::vector<double> volumes(mesh.nodes.size());
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        for (const double quarter = mesh.volume(cell) / 4; const int node : mesh.cells[cell])
            volumes[node] += quarter;
    return volumes;
}

} // namespace

std::shared_ptr<const Geometry> makeGeometry(const RaySettings& settings, const Progress& progress,
                                             std::shared_ptr<const Geometry> previous) {
    const auto source = loadMeshSource(settings, progress, previous ? previous->source : nullptr);
    if (previous && previous->recipe == recipeOf(settings, *source))
        return previous;
    auto geometry = std::make_shared<Geometry>(Geometry{recipeOf(settings, *source), source});
    const MeshFile& file = source->file;
    rays::Mesh& mesh = geometry->mesh;

    const std::vector<const CellGroup*> solids = solidVolumes(file, settings.solids);
    mesh = connectCells(*source, gasCellsOf(file, solids), progress);
    cutSheets(settings, file, mesh, progress);
    geometry->boundary = nameWalls(settings, file, solids, mesh, progress);
    geometry->volumes = gasVolumes(file, mesh);
    geometry->nodeVolumes = volumesAroundNodes(mesh);

    if (file.format != MeshFile::Format::BuiltIn)
        geometry->warnings = meshWarnings(mesh, geometry->boundary, source->scale, progress);
    std::ranges::copy(source->warnings, std::back_inserter(geometry->warnings));
    std::ranges::move(outlineWarnings(settings, mesh, progress), std::back_inserter(geometry->warnings));
    geometry->inputs = source->inputs;
    if (!file.volumes.empty())
        geometry->inputs.set({"volumes", namesOf(file.volumes)});
    return geometry;
}

const MeshData* Geometry::findArray(const QString& name) const {
    const qsizetype index = indexOfName(arrayNames(), name);
    return index < 0 ? nullptr : &std::next(data.begin(), index)->second;
}

QStringList Geometry::arrayNames() const {
    QStringList names;
    for (const auto& [key, array] : data)
        names << array.name;
    return names;
}

double Geometry::valueAtCorner(const MeshData& array, int cell, int corner) const {
    return source->file.valueAt(array, mesh.rawCells[cell], mesh.rawNodes[mesh.cells[cell][corner]]);
}

double Geometry::valueOnFace(const MeshData& array, int face) const {
    const auto meanIn = [&](int fileCell) {
        const auto at = [&](int corner) {
            return source->file.valueAt(array, fileCell, mesh.rawNodes[mesh.faces[face].corners[corner]]);
        };
        return at(0) + ((at(1) - at(0)) + (at(2) - at(0))) / 3; // Three equal values have exactly that mean.
    };
    const int surfaceCell = boundary.fileCellOfFace[face];
    const double own = surfaceCell < 0 ? std::nan("") : meanIn(surfaceCell);
    return std::isnan(own) ? meanIn(mesh.rawCells[mesh.faces[face].cell]) : own;
}

std::int64_t Geometry::nodeTag(std::size_t node) const {
    return source->file.nodeNumber(mesh.rawNodes[node]);
}

QStringList Geometry::wallNames() const {
    QStringList names;
    for (const std::string& name : mesh.wallNames)
        names << QString::fromStdString(name);
    return names;
}

QString Geometry::summary() const {
    return QString("%1, %2 nodes, %3 cells")
        .arg(roundedExtent(mesh), countText(std::ssize(mesh.nodes)), countText(std::ssize(mesh.cells)));
}

rays::Point pointInSpace(const QString& text) {
    const std::vector<double> numbers = parsePoint(text);
    if (numbers.size() != 3)
        refuse(QString("\"%1\" should be 3 numbers with commas between them").arg(text));
    return {numbers[0], numbers[1], numbers[2]};
}

QString pointText(rays::Point point) {
    return exactText(point.x) + ',' + exactText(point.y) + ',' + exactText(point.z);
}

QString roundedPlace(rays::Point point) {
    return QString("(%1, %2, %3)").arg(point.x, 0, 'g', 4).arg(point.y, 0, 'g', 4).arg(point.z, 0, 'g', 4);
}

QString roundedExtent(const rays::Mesh& mesh) {
    const auto [x, y, z] = mesh.highest - mesh.lowest;
    return QString("%1 × %2 × %3 m").arg(x, 0, 'g', 4).arg(y, 0, 'g', 4).arg(z, 0, 'g', 4);
}

QString boundsText(rays::Point lowest, rays::Point highest) {
    const auto corner = [](rays::Point point) {
        return QString("(%1, %2, %3)").arg(point.x).arg(point.y).arg(point.z);
    };
    return QString("between %1 and %2 m").arg(corner(lowest), corner(highest));
}

} // namespace warpfield
