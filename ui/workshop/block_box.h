// Chooses the block that is traced.
#pragma once

#include "ui/workshop/kernel_scene.h"

#include <QSpinBox>

namespace warpfield {

/// A box for a number that says what it counts.
class CountBox : public QSpinBox {
public:
    explicit CountBox(const QString& name);
};

class BlockBox final : public CountBox {
public:
    explicit BlockBox(SettingsModel& model);

    void showVerdict(const KernelVerdict& verdict);

private:
    SettingsModel& model_;
};

} // namespace warpfield
