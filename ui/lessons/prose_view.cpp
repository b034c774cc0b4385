#include "ui/lessons/prose_view.h"

#include "ui/theme.h"

#include <QEvent>
#include <QPainter>

namespace warpfield {

ProseView::ProseView(const QString& name, Form form) : form_(form) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void ProseView::showProse(Prose prose) {
    prose_ = std::move(prose);
    fit();
    setAccessibleName(document_.plainWords());
}

void ProseView::fit() {
    constexpr int smallestPixels = 6;
    const QSizeF room = contentsRect().size();
    const QString codeFamily = fixedFont(*this).family();
    QFont type = font();
    const int largest = qRound(fontInfo().pixelSize() * (form_ == Form::Slide ? 1.6 : 1));
    for (int pixels = std::max(largest, smallestPixels); pixels >= smallestPixels; --pixels) {
        type.setPixelSize(pixels);
        document_.compose(prose_, type, codeFamily, palette(), room);
        if (document_.size().height() <= room.height() && document_.size().width() <= room.width() + 1)
            break;
    }
    update();
}

void ProseView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        fit();
}

void ProseView::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void ProseView::paintEvent(QPaintEvent* /*event*/) {
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, palette().color(foregroundRole()));
    QPainter painter(this);
    painter.translate(contentsRect().topLeft());
    if (form_ == Form::Slide)
        painter.translate(0, qRound((contentsRect().height() - document_.size().height()) / 2));
    document_.documentLayout()->draw(&painter, context);
}

} // namespace warpfield
