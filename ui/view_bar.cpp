#include "ui/view_bar.h"

#include <QHBoxLayout>

namespace warpfield {

ViewBar::ViewBar(SettingsModel& model) : model_(model) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 8, 10, 0);
    row->setSpacing(14);
    row->setAlignment(Qt::AlignHCenter);
    rebuild();
    connect(&model, &SettingsModel::kindChanged, this, &ViewBar::rebuild);
}

void ViewBar::rebuild() {
    qDeleteAll(findChildren<ParameterEditor*>());
    for (const Parameter& parameter : parameters())
        if (parameter.group == Group::View && parameter.appliesTo(model_.settings().kind))
            layout()->addWidget(model_.makeEditor(parameter, ParameterEditor::Form::Bar));
}

} // namespace warpfield
