// Shows how much each answer moved with half the spacing, and offers to keep the finer mesh.
#pragma once

#include "engine/run/refinement.h"

#include <QDialog>

namespace warpfield {

class SettingsModel;
class TableGrid;

/// Deletes itself when it is closed.
class RefinementDialog final : public QDialog {
    Q_OBJECT

public:
    /// `compared` are the coarse settings. The offer stands while the model still poses that problem.
    RefinementDialog(const Refinement& refinement, const Settings& compared, SettingsModel& model,
                     QWidget* parent);

signals:
    void saveRequested();

private:
    void resizeEvent(QResizeEvent* event) override;
    QWidget* makeButtons(const Settings& compared, SettingsModel& model);

    Table table_;
    TableGrid* grid_;
};

} // namespace warpfield
