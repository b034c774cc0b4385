// A CSV of points: the columns x, y and z, and any others with names.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

#include <optional>

namespace warpfield {

struct PointTable {
    MeshFile points;                     ///< It has nodes and their data, and no cells.
    std::optional<double> metresPerUnit; ///< If the headings of the coordinates say.
    QStringList skipped;                 ///< The titles and the comments.
    QStringList doubts; ///< Full sentences about what was passed over, and may have been data.
};

/// Refuses with a cause and a cure, as a clause that can follow the file's name.
PointTable readPointTable(const QString& csv, const Progress& progress = {});

} // namespace warpfield
