// Shows how much each answer moved with half the spacing, and offers to keep the finer mesh.
#pragma once

#include "engine/run/refinement.h"

#include <QDialog>

namespace warpfield {

class SettingsModel;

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
    QWidget* makeButtons(const Settings& compared, SettingsModel& model);
};

} // namespace warpfield
