#include "ui/workshop/block_box.h"

#include "ui/workshop/thread_names.h"

namespace warpfield {

CountBox::CountBox(const QString& name) {
    setObjectName(name);
    setAccessibleName(name);
    setPrefix(name + ' ');
    setKeyboardTracking(false);
    setWrapping(true);
}

BlockBox::BlockBox(SettingsModel& model) : CountBox("Block"), model_(model) {
    connect(this, &QSpinBox::valueChanged, this, [this](int block) {
        inspect(model_, [block](KernelSettings& kernel) { kernel.inspectedBlock = block; });
    });
}

void BlockBox::showVerdict(const KernelVerdict& verdict) {
    const KernelSettings* wanted = kernelOf(model_.settings());
    if (wanted == nullptr)
        return;
    const simt::Dim3 grid = verdict.inspectedCheck().grid;
    const QSignalBlocker quiet(this);
    setMaximum(static_cast<int>(std::min<qint64>(grid.count() - 1, std::numeric_limits<int>::max())));
    setValue(static_cast<int>(std::min<qint64>(wanted->inspectedBlock, maximum())));
    setToolTip("blockIdx is " + placeText(grid.placeOf(value()), grid));
}

} // namespace warpfield
