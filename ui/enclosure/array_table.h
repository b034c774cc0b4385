// One row for each array of the mesh file and the data file, with a menu of the fields that could take it.
#pragma once

#include "ui/enclosure/part_table.h"

namespace warpfield {

class ArrayTable final : public PartTable {
public:
    explicit ArrayTable(SettingsModel& model) : PartTable(model, "Arrays") {}

private:
    void refresh() override;
    void open(int row, int column) override;

    std::weak_ptr<const MeshSource> listed_; ///< Whose ranges the rows hold, which are slow to find.
    std::vector<Row> rows_;
};

} // namespace warpfield
