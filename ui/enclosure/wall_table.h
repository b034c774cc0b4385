// One row for each wall, with its kind, its values and its results. The selected row is the wall that the 3D
// view singles out.
#pragma once

#include "ui/enclosure/part_table.h"
#include "ui/enclosure/wall_entries.h"

namespace warpfield {

class WallTable final : public PartTable {
    Q_OBJECT

public:
    enum Column { Name, Kind, Emissivity, Given, Flux, Temperature, Peak };

    explicit WallTable(SettingsModel& model);

    /// The current row, if it has a condition or is missing from the mesh. Null otherwise.
    [[nodiscard]] const WallEntry* removable() const;
    void removeCurrent();

signals:
    /// removable() may have changed.
    void refreshed();

private:
    void refresh() override;
    void open(int row, int column) override;
    void selectHighlighted();
    [[nodiscard]] Row rowOf(const WallEntry& entry) const;
    void addResults(const WallEntry& entry, Row& row) const;
    /// Null while it is not known.
    [[nodiscard]] const WallPeak* peakOf(const WallEntry& entry) const;
    void highlightCurrent();
    /// Turns the 3D view to the wall's peak, and marks it.
    void showPeak(const WallEntry& entry);

    std::vector<WallEntry> entries_;
    bool refreshing_ = false;
};

} // namespace warpfield
