#include "ui/lessons/pointer_ring.h"

#include "ui/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollArea>

namespace warpfield {
namespace {

constexpr int ringWidth = 3;

} // namespace

PointerRing::PointerRing(QWidget* window) : QWidget(window) {
    setObjectName("pointer");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void PointerRing::pointAt(QWidget* target) {
    target_ = target;
    // The target moves with each widget that holds it.
    for (QWidget* holder = target; holder != nullptr; holder = holder->parentWidget()) {
        holder->installEventFilter(this);
        if (auto* scroller = qobject_cast<QScrollArea*>(holder))
            QMetaObject::invokeMethod(
                target, [=] { scroller->ensureWidgetVisible(target); }, Qt::QueuedConnection);
    }
    follow();
}

bool PointerRing::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (QList{QEvent::Move, QEvent::Resize, QEvent::Show, QEvent::Hide}.contains(event->type()))
        QMetaObject::invokeMethod(this, &PointerRing::follow, Qt::QueuedConnection);
    return false;
}

void PointerRing::follow() {
    QRect seen;
    if (target_ && target_->isVisible()) {
        seen = {target_->mapTo(parentWidget(), QPoint()), target_->size()};
        for (QWidget* holder = target_->parentWidget(); holder != parentWidget();
             holder = holder->parentWidget())
            seen &= QRect(holder->mapTo(parentWidget(), QPoint()), holder->size());
    }
    setGeometry(seen + QMargins(2, 2, 2, 2) * ringWidth);
    setVisible(!seen.isEmpty());
    raise();
}

void PointerRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(curveColour(1), ringWidth));
    painter.drawRoundedRect(QRectF(rect()) - QMarginsF(1, 1, 1, 1) * (ringWidth / 2.0), 6, 6);
}

} // namespace warpfield
