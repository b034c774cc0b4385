// Chooses what the heatmap and the inspector are about: which array, at which of the checked sizes.
#pragma once

#include "ui/workshop/kernel_scene.h"

#include <QWidget>

class QComboBox;

namespace warpfield {

class SubjectBar final : public QWidget {
public:
    explicit SubjectBar(SettingsModel& model);

    void showVerdict(const KernelVerdict& verdict);
    void clear();

private:
    QComboBox* array_;
    QComboBox* size_;
};

} // namespace warpfield
