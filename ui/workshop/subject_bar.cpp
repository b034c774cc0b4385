#include "ui/workshop/subject_bar.h"

#include "engine/simulations/kernel/formulas.h"
#include "ui/widgets.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace warpfield {

SubjectBar::SubjectBar(SettingsModel& model) : array_(new QComboBox), size_(new QComboBox) {
    array_->setAccessibleName("Array");
    array_->setToolTip("The array in the heatmap");
    size_->setAccessibleName("Checked size");
    size_->setToolTip("The size that the heatmap, the margin and the tabs are about");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QComboBox* menu : {array_, size_}) {
        menu->setObjectName(menu->accessibleName());
        menu->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        row->addWidget(menu);
    }
    clear();
    connect(array_, &QComboBox::textActivated, &model, [&model](const QString& name) {
        inspect(model, [&](KernelSettings& kernel) { kernel.shownArray = name; });
    });
    connect(size_, &QComboBox::activated, &model, [&model](int size) {
        inspect(model, [size](KernelSettings& kernel) { kernel.inspectedSize = size; });
    });
}

void SubjectBar::clear() {
    array_->hide();
    size_->hide();
}

void SubjectBar::showVerdict(const KernelVerdict& verdict) {
    if (verdict.sizes.empty())
        return;
    QStringList arrays;
    for (const ArrayLayout& array : verdict.sizes.front().arrays)
        arrays << array.name;
    setChoices(*array_, arrays);
    array_->setCurrentText(verdict.pictured.name);
    array_->setVisible(arrays.size() > 1);

    QStringList sizes;
    for (const SizeCheck& check : verdict.sizes)
        sizes << "at " + workshop::sizeText(check.size);
    setChoices(*size_, sizes);
    size_->setCurrentIndex(verdict.inspected);
    size_->setVisible(sizes.size() > 1);
}

} // namespace warpfield
