#include "engine/simulations/enclosure/mesh/mesh_source.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/mesh_reader.h"
#include "engine/simulations/enclosure/geometry.h"
#include "engine/simulations/enclosure/mesh/data_file.h"
#include "kernels/cpu/host.h"

#include <QDateTime>
#include <QFileInfo>

namespace warpfield {
namespace {

QString recipeOfFile(const QString& path, double scale) {
    const QFileInfo file(path);
    return QString("%1 %2 %3 %4")
        .arg(file.absoluteFilePath(), exactText(scale), QString::number(file.size()),
             QString::number(file.lastModified().toMSecsSinceEpoch()));
}

QString recipeOfMesh(const RaySettings& settings) {
    if (!settings.mesh.isEmpty())
        return recipeOfFile(settings.mesh, settings.meshScale);
    const auto [x, y, z] = settings.size;
    return QString("%1 %2x%3x%4 %5")
        .arg(static_cast<int>(settings.shape))
        .arg(x)
        .arg(y)
        .arg(z)
        .arg(pointText(settings.extent));
}

/// Data are mapped only to the gas, so they depend on the solids.
QString recipeOfSource(const RaySettings& settings) {
    if (settings.data.isEmpty())
        return recipeOfMesh(settings);
    return (QStringList{recipeOfMesh(settings), recipeOfFile(settings.data, settings.meshScale)} +
            settings.solids)
        .join('\n');
}

/// Moves the cells, turned the right way round, and the nodes that they use. These keep their numbers in the
/// grid.
MeshFile takeCellsOf(rays::RawMesh& shape) {
    const std::vector<rays::Point> nodes = std::exchange(shape.nodes, {});
    std::vector<int> places(nodes.size(), -1);
    for (const rays::Corners& cell : shape.cells)
        for (const int node : cell)
            places[node] = 0;

    MeshFile file;
    for (int node = 0; node < std::ssize(nodes); ++node)
        if (places[node] == 0) {
            places[node] = static_cast<int>(file.nodes.size());
            file.nodes.push_back(nodes[node]);
            file.nodeTags.push_back(node + 1);
        }
    for (auto [a, b, c, d] : std::exchange(shape.cells, {})) {
        if (sixVolumes(nodes[a], nodes[b], nodes[c], nodes[d]) < 0)
            std::swap(a, b);
        file.originals.push_back(file.cells.size());
        file.cells.add(CellShape::Tetrahedron, std::array{places[a], places[b], places[c], places[d]});
    }
    for (auto& [corners, wall] : shape.triangles)
        corners = {places[corners[0]], places[corners[1]], places[corners[2]]};
    return file;
}

} // namespace

void requireRoomFor(double cells) {
    constexpr double bytesPerCell = 240; // With its share of the nodes and their tallies.
    const std::string what = QString("A mesh of %1 cells").arg(roundedText(cells)).toStdString();
    cpu::requireMainMemory(what, cells * bytesPerCell);
    if (cells > rays::mostCells)
        refuse(QString("%1 is over the limit of %2.").arg(what.c_str(), countText(rays::mostCells)));
}

std::shared_ptr<const MeshSource> loadMeshSource(const RaySettings& settings, const Progress& progress,
                                                 std::shared_ptr<const MeshSource> previous) {
    const QString recipe = recipeOfSource(settings);
    if (previous && previous->recipe == recipe)
        return previous;
    auto source = std::make_shared<MeshSource>();
    source->recipe = recipe;
    if (settings.mesh.isEmpty()) {
        const auto [x, y, z] = settings.size;
        requireRoomFor(6 * (x - 1.0) * (y - 1.0) * (z - 1.0));
        source->shape = rays::makeShape(settings.shape, {x, y, z}, settings.extent);
        source->file = takeCellsOf(source->shape);
    } else {
        source->file = readMeshFile(settings.mesh, progress);
        source->scale = settings.meshScale;
    }
    if (!settings.data.isEmpty())
        addDataFile(settings.data, settings.meshScale,
                    gasCellsOf(source->file, solidVolumes(source->file, settings.solids)), *source, progress);
    return source;
}

} // namespace warpfield
