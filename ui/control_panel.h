// The left column: the settings that apply to this scene, in three groups.
#pragma once

#include "ui/settings_model.h"

#include <QScrollArea>

namespace warpfield {

class ControlPanel final : public QScrollArea {
public:
    explicit ControlPanel(SettingsModel& model);

private:
    void changeEvent(QEvent* event) override;
    void fitToFont();
    void rebuild();
    QWidget* makeGroup(Group group);

    SettingsModel& model_;
};

} // namespace warpfield
