#include "ui/view_bar.h"

#include "ui/theme.h"

#include <QBoxLayout>

namespace warpfield {

ViewBar::ViewBar(SettingsModel& model, RowPresentation presentation)
    : model_(model), presentation_(std::move(presentation)), line_(new QHBoxLayout(this)),
      column_(new QVBoxLayout) {
    line_->setContentsMargins(10, 8, 10, 0);
    line_->setSpacing(6);
    line_->addLayout(column_, 1);
    rebuild();
    connect(&model, &SettingsModel::kindChanged, this, &ViewBar::rebuild);
}

void ViewBar::addBeside(QWidget* widget) {
    beside_ = widget;
    line_->insertWidget(0, widget, 0, Qt::AlignHCenter);
}

void ViewBar::resizeEvent(QResizeEvent* /*event*/) {
    const int roomForBoth = qRound(520 * strokeScale(*this));
    const bool narrow = beside_ != nullptr && !beside_->isHidden() && width() < roomForBoth;
    line_->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void ViewBar::rebuild() {
    editors_.clear();
    qDeleteAll(std::exchange(rows_, {}));
    for (const Group group : {Group::View, Group::Slice}) {
        QWidget* bar = rows_.emplace_back(new QWidget);
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins({});
        row->setSpacing(14);
        row->setAlignment(Qt::AlignHCenter);
        for (const Parameter& parameter : parameters(model_.settings()))
            if (parameter.group == group && parameter.value.editor != Editor::None)
                row->addWidget(editors_[parameter.key] = model_.makeEditor(
                                   parameter, ParameterEditor::Form::Bar,
                                   presentation_.makeControl(model_.settings(), parameter)));
        column_->addWidget(bar);
        bar->setVisible(row->count() > 0);
    }
}

} // namespace warpfield
