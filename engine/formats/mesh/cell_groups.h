// Gathers what a file says about its numbered groups of cells, in whatever order it says it.
#pragma once

#include "engine/formats/mesh/mesh_file.h"

namespace warpfield {

/// The surfaces of one file, or its volumes.
class CellGroups {
public:
    /// Unless it is `certain` that the name is of this kind of group, it counts only if the group has cells.
    void name(std::int64_t group, const QString& name, bool certain);
    void add(std::int64_t group, int cell);

    /// A group without a name goes by its number, and groups of one name become one.
    std::vector<CellGroup> finish();

private:
    std::map<std::int64_t, QString> names_;
    std::map<std::int64_t, std::vector<int>> cells_;
    std::size_t members_ = 0;
};

} // namespace warpfield
