// One row for each named volume of the mesh: solid, or gas with properties of its own.
#pragma once

#include "ui/enclosure/part_table.h"

namespace warpfield {

class VolumeTable final : public PartTable {
public:
    explicit VolumeTable(SettingsModel& model) : PartTable(model, "Volumes") {}

    /// Those of the mesh, and then any others that the settings name.
    static QStringList namesIn(const RaySettings& settings, const Geometry& geometry);

private:
    void refresh() override;
    void open(int row, int column) override;

    QStringList names_;
    std::vector<NamedSetting>
        properties_; ///< Those that matter to this gas, which follow the name and the kind.
};

} // namespace warpfield
