#include "ui/lab/combo_boxes.h"

#include "engine/core/parameters.h"

namespace warpfield {

QComboBox* makeComboBox(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    return box;
}

void listSettings(QComboBox& box, const Settings& settings) {
    for (const Parameter& row : parameters(settings)) {
        const bool typed = row.value.editor != Editor::None && row.value.editor != Editor::File;
        if (row.effect >= Effect::Limit && typed && row.mattersTo(settings))
            box.addItem(row.label, row.key);
    }
}

} // namespace warpfield
