#include "ui/workshop/step_buttons.h"

#include "ui/widgets.h"

#include <QHBoxLayout>

namespace warpfield {

StepButtons::StepButtons(const QString& noun)
    : noun_(noun), label_(makeLabel({})), back_(makeButton("‹", "Previous " + noun.toLower())),
      on_(makeButton("›", "Next " + noun.toLower())) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (const auto& [button, stride] : {std::pair(back_, -1), std::pair(on_, 1)}) {
        button->setObjectName(button->toolTip());
        button->setAccessibleName(button->toolTip());
        button->setMinimumWidth(28);
        button->setAutoRepeat(true);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, by = stride] {
            goTo((index_ + by + count_) % count_);
            emit stepped();
        });
    }
    row->addSpacing(3);
    row->addWidget(label_);
    setCount(0);
}

void StepButtons::goTo(int index) {
    index_ = index;
    setCount(count_);
}

void StepButtons::setCount(int count) {
    count_ = count;
    index_ = std::max(std::min(index_, count - 1), 0);
    label_->setText(count > 0 ? QString("%1 %2 of %3").arg(noun_).arg(index_ + 1).arg(count) : QString());
    back_->setEnabled(count > 1);
    on_->setEnabled(count > 1);
}

} // namespace warpfield
