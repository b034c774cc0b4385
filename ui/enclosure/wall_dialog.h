// Asks for the name of a new wall, and for the condition that its faces meet.
#pragma once

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace warpfield {

class SettingsModel;

/// It edits the settings itself when it is accepted, and deletes itself.
class WallDialog final : public QDialog {
    Q_OBJECT

public:
    struct Draft {
        QString name;
        QString condition;
        bool sheet = false;
    };

    /// With `replacing`, the draft is a wall that there is, whose name stays and whose last condition
    /// changes.
    WallDialog(SettingsModel& model, const Draft& draft, bool replacing, QWidget* parent);

    [[nodiscard]] Draft draft() const;

private:
    void accept() override;
    /// As the settings hold it. Refuses a bad one.
    [[nodiscard]] QString checkedCondition() const;

    SettingsModel& model_;
    bool replacing_;
    QLineEdit* name_;
    QLineEdit* condition_;
    QCheckBox* sheet_;
    QLabel* fault_;
};

} // namespace warpfield
