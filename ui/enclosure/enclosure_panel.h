// What lies under the picture of a ray scene: the tools for looking closer, and the tables of walls, volumes
// and arrays, of which one can be open.
#pragma once

#include "engine/simulations/enclosure/display/ray_detail.h"

#include <QElapsedTimer>
#include <QWidget>

class QBoxLayout;
class QPushButton;
class QStackedWidget;

namespace warpfield {

class FieldView;
class FrameSource;
class ParameterEditor;
class PartTable;
class SettingsModel;
class SlicePen;
class SpaceView;
class WallPage;

class EnclosurePanel final : public QWidget {
    Q_OBJECT

public:
    EnclosurePanel(SettingsModel& model, const FrameSource& frames, FieldView& flat, SpaceView& space);

    [[nodiscard]] bool isOpen() const;
    void openWalls();

signals:
    void openChanged();

private:
    struct Page {
        QPushButton* tab;
        PartTable* table;
    };

    void addPage(const QString& name, const QString& help, PartTable* table, QWidget* page);
    void showPage(const QPushButton* tab);
    /// The controls of the rows that only a ray scene has.
    void rebuildEditors();
    void followSettings(const Settings& settings);
    void showFrame(const Frame& frame);
    void fitPages();
    void connectTools();
    void applyTools();
    void takeLine(rays::Point from, rays::Point to);

    SettingsModel& model_;
    SpaceView& space_;
    SlicePen* pen_;
    QBoxLayout* bar_;
    QStackedWidget* stack_;
    std::vector<Page> pages_;
    WallPage* walls_;
    QPushButton* profile_;
    QPushButton* highlight_;
    QList<ParameterEditor*> editors_;
    std::shared_ptr<const Geometry> geometry_; ///< Of the frame on show.
    QElapsedTimer sinceRefresh_;
};

} // namespace warpfield
