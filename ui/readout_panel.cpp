#include "ui/readout_panel.h"

#include "ui/widgets.h"

#include <QGridLayout>

namespace warpfield {

ReadoutPanel::ReadoutPanel() {
    constexpr int columns = 3;
    constexpr int rows = 2;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setRowMinimumHeight(2, 8);
    for (int index = 0; index < columns * rows; ++index) {
        const Slot slot = slots_.emplace_back(Slot{makeLabel({}, "note"), makeLabel("–", "figure")});
        grid->addWidget(slot.label, index / columns * 3, index % columns);
        grid->addWidget(slot.figure, index / columns * 3 + 1, index % columns);
        grid->setColumnStretch(index % columns, 1);
        for (QLabel* part : {slot.label, slot.figure}) // A changing figure must not move the others.
            part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
}

void ReadoutPanel::showReadouts(const std::vector<Readout>& readouts) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Readout readout = index < readouts.size() ? readouts[index] : Readout{};
        const auto [label, figure] = slots_[index];
        label->setText(readout.label);
        label->setToolTip(readout.help);
        figure->setObjectName(readout.label);
        figure->setText(readout.value);
        figure->setToolTip(readout.help);
    }
}

} // namespace warpfield
