#include "engine/formats/mesh/vtk_grid.h"

#include "engine/core/text.h"
#include "engine/formats/mesh/vtk_tags.h"

#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

bool isWholeBelow(double number, double limit) {
    return number >= 0 && number < limit && number == std::floor(number);
}

void addPoints(const VtkPiece& piece, MeshFile& file) {
    if (file.nodes.size() + piece.points.size() / 3 > std::numeric_limits<int>::max())
        refuse("it has more than 2 billion points. Mesh it more coarsely");
    for (std::size_t first = 0; first + 2 < piece.points.size(); first += 3) {
        const rays::Point point{piece.points[first], piece.points[first + 1], piece.points[first + 2]};
        if (!std::isfinite(point.x + point.y + point.z))
            refuse(QString("a coordinate of point %1 is not finite").arg(file.nodes.size()));
        file.nodes.push_back(point);
    }
}

/// The piece's points must be the last in `file`.
void addCells(const VtkPiece& piece, MeshFile& file, const Progress& progress) {
    if (piece.ends.size() != piece.types.size())
        refuse(QString("it has %1 cells but %2 cell types. Save it again")
                   .arg(piece.ends.size())
                   .arg(piece.types.size()));
    const std::size_t points = piece.points.size() / 3;
    std::vector<int> nodes;
    std::size_t next = 0;
    for (std::size_t cell = 0; cell < piece.types.size(); ++cell) {
        progress.count("Reading the mesh", cell, piece.types.size());
        const double end = piece.ends[cell];
        if (!isWholeBelow(end, static_cast<double>(piece.connectivity.size() + 1)) ||
            static_cast<std::size_t>(end) < next)
            refuse(QString("cell %1 has the impossible offset %2. Save it again")
                       .arg(file.cells.size())
                       .arg(end));
        for (nodes.clear(); next < static_cast<std::size_t>(end); ++next) {
            const double point = piece.connectivity[next];
            if (!isWholeBelow(point, static_cast<double>(points)))
                refuse(QString("cell %1 names point %2, which is not there. Save it again")
                           .arg(QString::number(file.cells.size()), exactText(point)));
            nodes.push_back(static_cast<int>(file.nodes.size() - points) + static_cast<int>(point));
        }
        if (!isWholeBelow(piece.types[cell], 1e9))
            refuse(QString("it has cells of the unknown type %1").arg(piece.types[cell]));
        file.cells.add(static_cast<int>(piece.types[cell]), nodes);
    }
}

/// `first` is the place of the piece's first point or cell in the file.
void addArrays(std::vector<VtkArray> arrays, MeshData::Place place, std::size_t first, std::size_t count,
               MeshFile& file) {
    QStringList seen;
    for (VtkArray& array : arrays) {
        if (array.values.size() != count)
            refuse(QString("the array \"%1\" has %2 values for %3 %4. Save it again")
                       .arg(array.name, QString::number(array.values.size()), QString::number(count),
                            place == MeshData::Place::Nodes ? "points" : "cells"));
        if (seen.contains(array.name)) {
            file.skipArray(array.name + " (a second one)");
        } else if (MeshData* data = file.arrayFor(array.name, place)) {
            std::ranges::copy(std::exchange(array.values, {}), data->values.data() + first);
            seen << array.name;
        }
    }
}

/// A point that an earlier piece has too is that one. Points of one piece stay apart, as on the sides of a
/// baffle.
std::vector<int> joinPieces(const std::vector<rays::Point>& points, const std::vector<int>& pieceOfPoint) {
    std::vector<int> joined(points.size());
    std::iota(joined.begin(), joined.end(), 0);
    std::vector<int> order = joined;
    std::ranges::sort(order, {}, [&](int point) {
        return std::tuple{points[point].x, points[point].y, points[point].z, point};
    });
    for (std::size_t next = 1, first = 0; next < order.size(); ++next)
        if (points[order[next]] != points[order[first]])
            first = next;
        else if (pieceOfPoint[order[next]] != pieceOfPoint[order[first]])
            joined[order[next]] = order[first];
    return joined;
}

} // namespace

MeshFile meshOfGrid(VtkGrid grid, const Progress& progress) {
    MeshFile file{.format = MeshFile::Format::Vtk};
    std::vector<int> pieceOfPoint;
    for (int index = 0; index < std::ssize(grid.pieces); ++index) {
        VtkPiece piece = std::move(grid.pieces[index]);
        const std::size_t firstPoint = file.nodes.size();
        const std::size_t firstCell = file.cells.size();
        addPoints(piece, file);
        addCells(piece, file, progress);
        addArrays(std::move(piece.cellData), MeshData::Place::Cells, firstCell, piece.types.size(), file);
        addArrays(std::move(piece.pointData), MeshData::Place::Nodes, firstPoint, piece.points.size() / 3,
                  file);
        pieceOfPoint.resize(file.nodes.size(), index);
    }
    if (grid.pieces.size() > 1)
        file.joinedNodes = joinPieces(file.nodes, pieceOfPoint);
    for (const QString& name : grid.skipped)
        file.skipArray(name);
    takeTags(grid.fieldData, file);
    file.mergeCopies(progress);
    return file;
}

} // namespace warpfield
