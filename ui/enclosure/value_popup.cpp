#include "ui/enclosure/value_popup.h"

#include "engine/core/text.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QKeyEvent>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScreen>
#include <QVBoxLayout>

namespace warpfield {

ValuePopup::ValuePopup(Subject subject, QWidget* parent)
    : QFrame(parent, Qt::Popup), subject_(std::move(subject)), editor_(new QPlainTextEdit(subject_.value)),
      fault_(makeParagraph({}, "fault")) {
    setObjectName("popup");
    setAttribute(Qt::WA_DeleteOnClose);
    setFixedWidth(qRound(400 * strokeScale(*parent)));
    const int lines = 2 + fontMetrics().horizontalAdvance(subject_.value) / (width() * 3 / 4);
    editor_->setFixedHeight(std::min(lines, 14) * fontMetrics().lineSpacing() + 12);
    editor_->setAccessibleName(subject_.title);
    editor_->setTabChangesFocus(true);
    editor_->selectAll();
    editor_->installEventFilter(this);
    fault_->setObjectName("fault");
    fault_->hide();

    auto* rows = new QVBoxLayout(this);
    rows->setSpacing(4);
    rows->addWidget(makeParagraph(oneLine(subject_.title), "heading"));
    rows->addWidget(editor_);
    rows->addWidget(fault_);
    rows->addWidget(makeParagraph(subject_.help, "note"));
    if (!subject_.arrays.empty()) {
        rows->addWidget(makeLabel("Or choose an array"));
        rows->addWidget(makeArrayList());
    }
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        fault_->setText(fault());
        fault_->setVisible(!fault_->text().isEmpty());
        resize(width(), heightForWidth(width()));
    });
}

QWidget* ValuePopup::makeArrayList() {
    auto* list = new QListWidget;
    list->setAccessibleName("Arrays");
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->addItems(subject_.arrays);
    list->setFixedHeight(std::min(list->count(), 7) * list->sizeHintForRow(0) + 4);
    const auto choose = [this](const QListWidgetItem* item) {
        if (std::exchange(answered_, true))
            return;
        close();
        emit arrayChosen(item->text());
    };
    connect(list, &QListWidget::itemClicked, this, choose);
    connect(list, &QListWidget::itemActivated, this, choose);
    return list;
}

void ValuePopup::showAt(const QRect& anchor) {
    const QRect room = parentWidget()->window()->geometry() & parentWidget()->screen()->availableGeometry();
    QRect place(anchor.topLeft(), QSize(width(), heightForWidth(width())));
    constexpr int roomForFault = 50;
    place.moveRight(std::min(place.right(), room.right()));
    place.moveBottom(std::min(place.bottom(), room.bottom() - roomForFault));
    setGeometry(place);
    show();
    editor_->setFocus();
}

QString ValuePopup::text() const {
    return oneLine(editor_->toPlainText()).trimmed();
}

QString ValuePopup::fault() const {
    try {
        subject_.check(text());
        return {};
    } catch (const InputError& error) {
        QString reason = error.what();
        return reason.replace(0, 1, reason.left(1).toUpper()) + (reason.endsWith('.') ? "" : ".");
    }
}

bool ValuePopup::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    if (fault().isEmpty())
        close();
    return true;
}

void ValuePopup::keyPressEvent(QKeyEvent* event) {
    answered_ = answered_ || event->key() == Qt::Key_Escape;
    QFrame::keyPressEvent(event);
}

void ValuePopup::closeEvent(QCloseEvent* /*event*/) {
    if (std::exchange(answered_, true) || text() == subject_.value)
        return;
    if (const QString reason = fault(); reason.isEmpty())
        emit entered(text());
    else
        emit abandoned(subject_.title + " stays as it was. " + reason);
}

} // namespace warpfield
