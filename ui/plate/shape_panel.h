// The list of a plate's shapes, with the form of the one that is selected.
#pragma once

#include "ui/plate/shape_selection.h"

class QBoxLayout;
class QLabel;
class QListView;

namespace warpfield {

class ShapeForm;
class ShapeList;

class ShapePanel final : public QWidget {
public:
    ShapePanel(SettingsModel& model, ShapeSelection& selection);

    /// Checked while the panel is in front. A shape that is selected checks it, and none stays selected
    /// behind it.
    [[nodiscard]] QAction& tab() const { return *tab_; }

private:
    void showEvent(QShowEvent* event) override;
    QBoxLayout* makeButtons();
    void refresh();

    SettingsModel& model_;
    ShapeSelection& selection_;
    QAction* tab_;
    ShapeList* shapes_;
    QListView* list_;
    QList<QWidget*> earlierButtons_; ///< Those that move a shape towards the start of the list.
    QList<QWidget*> laterButtons_;
    QWidget* deleteButton_ = nullptr;
    QLabel* advice_;
    ShapeForm* form_;
    bool refreshing_ = false; ///< The list's selection is being set, and not chosen by the user.
};

} // namespace warpfield
