#include "engine/simulations/enclosure/mesh/data_file.h"

#include "engine/core/text.h"
#include "engine/formats/input_file.h"
#include "engine/formats/mesh/mesh_reader.h"
#include "engine/formats/mesh/other_formats.h"
#include "engine/formats/mesh/point_table.h"
#include "engine/simulations/enclosure/geometry.h"
#include "engine/simulations/enclosure/mesh/cloud_sampler.h"
#include "engine/simulations/enclosure/mesh/mesh_sampler.h"

#include <QFileInfo>

#include <cmath>

namespace warpfield {
namespace {

constexpr auto mappingStage = "Mapping the data";

/// A place in the scene's mesh that needs a value.
struct Target {
    rays::Point point;
    std::size_t index; ///< Among the values of an array.
};

class DataMapper {
public:
    DataMapper(const std::vector<bool>& gas, MeshSource& source, const Progress& progress)
        : gas_(gas), source_(source), progress_(progress), nodes_(nodeTargets()) {
        for (const Target& node : nodes_)
            meshBounds_.include(node.point);
    }

    void takeMesh(const MeshSource& from) {
        adopt(from.file);
        const rays::Mesh mesh = connectCells(from, gasCellsOf(from.file, {}), progress_);
        dataBounds_ = {mesh.lowest, mesh.highest};
        source_.inputs.set({"data_cells", std::ssize(mesh.cells)});
        MeshSampler sampler(mesh, progress_);
        std::map<MeshData::Place, std::vector<const MeshData*>> arraysAt;
        for (const auto& [key, array] : from.file.data)
            arraysAt[array.place].push_back(&array);
        for (const auto& [place, arrays] : arraysAt)
            carry(
                arrays, [&](rays::Point point) { return sampler.blendAt(point); },
                [&](const MeshData& array, int cell, int node) {
                    return from.file.valueAt(array, cell, node);
                });
    }

    /// An array is interpolated between the points at which it has values.
    void takePoints(const MeshFile& from, double scale) {
        adopt(from);
        std::map<std::vector<int>, std::vector<const MeshData*>> arraysByRows;
        for (const auto& [key, array] : from.data) {
            std::vector<int> rows;
            for (int row = 0; row < std::ssize(array.values); ++row)
                if (!std::isnan(array.values[row]))
                    rows.push_back(row);
            arraysByRows[rows].push_back(&array);
        }
        for (const auto& entry : arraysByRows) {
            const std::vector<int>& rows = entry.first;
            std::vector<rays::Point> points;
            for (const int row : rows)
                dataBounds_.include(points.emplace_back(scale * from.nodes[row]));
            if (!(length(dataBounds_.lowest) + length(dataBounds_.highest) < 1e30))
                refuse("The data file has a coordinate beyond the limit of 1e30 m.");
            const CloudSampler sampler(points, length(meshBounds_.highest - meshBounds_.lowest));
            carry(
                entry.second, [&](rays::Point point) { return sampler.blendAt(point); },
                [&](const MeshData& array, int /*cell*/, int point) { return array.values[rows[point]]; });
        }
    }

    void judgeCover() {
        const QString both = QString("The data lie %1, and the mesh %2.")
                                 .arg(boundsText(dataBounds_.lowest, dataBounds_.highest),
                                      boundsText(meshBounds_.lowest, meshBounds_.highest));
        const QString remedy = "Check the data's unit and origin; mesh-scale applies to the data file too.";
        if (worst_.outside == worst_.points)
            refuse(QString("The data file and the mesh do not overlap. %1 %2").arg(both, remedy));
        source_.inputs.set({"data_outside", worst_.outside});
        if (worst_.outside > 0)
            source_.warnings.push_back(
                {"outside-data", QString("%1 of the mesh's %2 %3 lie well outside the data, by up to %4 m, "
                                         "and take the values at the data's rim. %5 %6")
                                     .arg(countText(worst_.outside), countText(worst_.points), worst_.noun,
                                          roundedText(worst_.farthest), both, remedy)});
    }

private:
    struct Cover {
        QString noun;
        qint64 points = 0;
        qint64 outside = 0;
        double farthest = 0;
    };

    /// Makes room for the arrays of `from`.
    void adopt(const MeshFile& from) {
        if (from.data.empty())
            refuse("The data file has no array with one number for each point or cell.");
        QStringList names;
        for (const auto& [key, array] : from.data)
            names << array.name;
        QStringList replaced;
        std::erase_if(source_.file.data, [&](const auto& entry) {
            const bool isReplaced = names.contains(entry.second.name, Qt::CaseInsensitive);
            if (isReplaced)
                replaced << entry.second.name;
            return isReplaced;
        });
        for (const QString& name : from.skippedData)
            source_.file.skipArray(name);
        source_.inputs.merge({{"data_points", std::ssize(from.nodes)}, {"data_arrays", names}});
        if (!replaced.empty())
            source_.inputs.set({"data_replaces", replaced});
    }

    [[nodiscard]] rays::Point positionOf(int node) const { return source_.scale * source_.file.nodes[node]; }

    [[nodiscard]] std::vector<Target> nodeTargets() const {
        std::vector<bool> seen(source_.file.nodes.size());
        std::vector<Target> targets;
        for (int cell = 0; cell < std::ssize(gas_); ++cell)
            for (const CellCorners corners = source_.file.corners(cell); const int node : corners.used())
                if (gas_[cell] && !seen[node]) {
                    seen[node] = true;
                    targets.push_back({positionOf(node), static_cast<std::size_t>(node)});
                }
        return targets;
    }

    /// The middle of each cell, or each of its corners, taken a hair inside it so that a jump stays sharp.
    [[nodiscard]] std::vector<Target> cellTargets(MeshData::Place place) const {
        const CellList& cells = source_.file.cells;
        std::vector<Target> targets;
        for (int cell = 0; cell < cells.size(); ++cell) {
            if (!gas_[cell])
                continue;
            const std::span corners = cells.nodes(cell).first(cornerCount(cells.shape(cell)));
            rays::Point middle;
            for (const int node : corners)
                middle = middle + 1 / static_cast<double>(corners.size()) * positionOf(node);
            if (place == MeshData::Place::Cells)
                targets.push_back({middle, static_cast<std::size_t>(cell)});
            for (std::size_t corner = 0; place == MeshData::Place::Corners && corner < corners.size();
                 ++corner)
                targets.push_back({middle + (1 - 1e-6) * (positionOf(corners[corner]) - middle),
                                   cells.start(cell) + corner});
        }
        return targets;
    }

    /// The arrays must all have one place.
    void carry(const std::vector<const MeshData*>& arrays, const auto& blendAt, const auto& valueAt) {
        const MeshData::Place place = arrays.front()->place;
        std::vector<std::pair<const MeshData*, MeshData*>> pairs;
        for (const MeshData* array : arrays)
            if (MeshData* mapped = source_.file.arrayFor(array->name, place))
                pairs.emplace_back(array, mapped);

        const std::vector<Target> targets = place == MeshData::Place::Nodes ? nodes_ : cellTargets(place);
        Cover cover{place == MeshData::Place::Nodes   ? "nodes"
                    : place == MeshData::Place::Cells ? "cells"
                                                      : "corners of cells"};
        for (const Target& target : targets) {
            progress_.count(mappingStage, cover.points++, targets.size());
            const Blend blend = blendAt(target.point);
            cover.outside += blend.gap > 0 ? 1 : 0;
            cover.farthest = std::max(cover.farthest, blend.gap);
            for (const auto& pair : pairs)
                pair.second->values[target.index] =
                    blend.of([&](int node) { return valueAt(*pair.first, blend.cell, node); });
        }
        if (worst_.points == 0 || cover.outside * worst_.points > worst_.outside * cover.points)
            worst_ = cover;
    }

    const std::vector<bool>& gas_;
    MeshSource& source_;
    const Progress& progress_;
    std::vector<Target> nodes_;
    rays::Bounds meshBounds_;
    rays::Bounds dataBounds_;
    Cover worst_; ///< Of the arrays with the largest share of points outside.
};

QByteArray startOfFile(const QString& path) {
    QFile file(path);
    openInputFile(file, std::numeric_limits<qint64>::max());
    return file.read(tellingBytes);
}

} // namespace

void addDataFile(const QString& path, double scale, const std::vector<bool>& gas, MeshSource& source,
                 const Progress& progress) {
    source.inputs.set({"data", QFileInfo(path).fileName()});
    DataMapper mapper(gas, source, progress);
    const std::string start = startOfFile(path).toStdString();
    if (isMeshFormat(start)) {
        mapper.takeMesh({.file = readMeshFile(path, progress), .scale = scale});
    } else {
        naming("data " + path, [&] { refuseOtherFormat(path, start); });
        const QString csv = readTextFile(path);
        const PointTable table = naming("data " + path, [&] { return readPointTable(csv, progress); });
        mapper.takePoints(table.points, table.metresPerUnit.value_or(scale));
        if (!table.skipped.empty())
            source.inputs.set({"data_skipped", table.skipped});
        if (!table.doubts.empty())
            source.warnings.push_back({"doubtful-input", "In the data file: " + table.doubts.join(' ')});
    }
    mapper.judgeCover();
}

} // namespace warpfield
