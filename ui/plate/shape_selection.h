// Which of a plate's shapes is selected, and the changes that can be made to that one. All can be undone.
#pragma once

#include "engine/simulations/plate/settings.h"
#include "ui/settings_model.h"

namespace warpfield {

class ShapeSelection final : public QObject {
    Q_OBJECT

public:
    ShapeSelection(SettingsModel& model, QObject* parent);

    /// Empty in a scene that is not a plate.
    [[nodiscard]] const std::vector<DrawnShape>& shapes() const;
    [[nodiscard]] std::optional<std::size_t> index() const { return index_; }
    /// Null if none is selected.
    [[nodiscard]] const DrawnShape* shape() const { return index_ ? &shape_ : nullptr; }

    void select(std::optional<std::size_t> index);

    // These do nothing if no shape is selected.
    /// Joins the last step of the history if that has the same name and has not been ended.
    void replace(const QString& stepName, const DrawnShape& shape);
    /// To that place in the list, or as near as there is one.
    void reorder(std::ptrdiff_t place);
    void remove();

signals:
    /// The settings have changed, or the selection has. index() is right for shapes() by now.
    void changed();
    /// Sent before changed(): it is another shape, or none.
    void switched();

private:
    void post(const QString& stepName, std::vector<DrawnShape> shapes);
    void followSettings();

    SettingsModel& model_;
    std::optional<std::size_t> index_;
    DrawnShape shape_; ///< By which it is found again when an undo has changed the list.
    std::size_t count_ = 0;
};

} // namespace warpfield
