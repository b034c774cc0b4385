// The table of walls, with the buttons that add, change and remove walls.
#pragma once

#include "ui/enclosure/wall_dialog.h"
#include "ui/enclosure/wall_table.h"

class QPushButton;

namespace warpfield {

class WallPage final : public QWidget {
public:
    explicit WallPage(SettingsModel& model);

    [[nodiscard]] WallTable& table() const { return *table_; }
    /// While it is checked, a click in the 3D view should choose a patch.
    [[nodiscard]] QPushButton& patchToggle() const { return *byClick_; }
    /// Asks for the name of the smooth patch at that point.
    void namePatch(rays::Point point);

private:
    void ask(const WallDialog::Draft& draft, bool replacing);
    void followTable();

    SettingsModel& model_;
    WallTable* table_;
    QPushButton* byClick_;
    QPushButton* change_;
    QPushButton* remove_;
    QLabel* advice_;
    WallDialog::Draft last_; ///< It is offered again if the mesh has refused it.
};

} // namespace warpfield
