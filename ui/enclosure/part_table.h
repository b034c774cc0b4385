// What the tables of walls, volumes and arrays share: they follow the settings and the mesh, and a click on a
// cell, or Enter, opens its pop-up.
#pragma once

#include "engine/simulations/enclosure/display/ray_detail.h"
#include "ui/enclosure/named_values.h"

#include <QTableWidget>

namespace warpfield {

class SettingsModel;

class PartTable : public QTableWidget {
public:
    /// Null stands for a frame of another kind of scene.
    void showDetail(const RayDetail* detail);

protected:
    struct Cell {
        enum class Look {
            Text,
            Number,
            Menu,      ///< It offers choices.
            Own,       ///< A value that was given for this very row.
            Inherited, ///< A value that it takes from elsewhere.
        };

        QString text;
        Look look = Look::Text;
        QString help{};
    };
    using Row = std::vector<Cell>;
    using Edit = std::function<void(Settings&)>;

    struct Choice {
        QString text;
        bool current;
        Edit edit;
    };

    PartTable(SettingsModel& model, const QString& name);

    /// Both are called only while there are a ray scene's settings and detail.
    virtual void refresh() = 0;
    virtual void open(int row, int column) = 0;

    [[nodiscard]] bool isReady() const;
    [[nodiscard]] SettingsModel& settingsModel() const { return model_; }
    [[nodiscard]] const RaySettings& own() const;
    [[nodiscard]] const RayDetail& detail() const { return detail_; }

    void showRows(const QStringList& headers, const std::vector<Row>& rows);
    /// `lineage` has the row's name first, and is empty for the row of usual values.
    [[nodiscard]] Cell valueCell(const NamedSetting& setting, const QStringList& lineage,
                                 const QString& unit = {}) const;

    /// One step of the history. It does nothing if another kind of scene has come meanwhile.
    void apply(const QString& step, const Edit& edit);
    // These open at the current cell.
    void offer(const QString& step, const std::vector<Choice>& choices);
    void editValue(const NamedSetting& setting, const QStringList& lineage, const QString& help);

private:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void refreshIfShown();
    void fitColumns();
    [[nodiscard]] QRect currentCellOnScreen() const;

    SettingsModel& model_;
    RayDetail detail_;
    std::vector<int>
        widths_; ///< That the columns would like. They only grow, so that cells keep their places.
};

} // namespace warpfield
