#include "ui/lessons/prose_view.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QPainter>
#include <QRegularExpression>

namespace warpfield {

ProseView::ProseView(const QString& name) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    document_.setDocumentMargin(0);
}

QString ProseView::toHtml(const QString& prose) {
    static const QRegularExpression code("`([^`]+)`");
    return prose.toHtmlEscaped()
        .replace(" × ", "&nbsp;×&nbsp;")
        .replace(code, R"(<span style="font-family: monospace">\1</span>)");
}

void ProseView::showHtml(const QString& html) {
    html_ = html;
    document_.setDefaultStyleSheet(
        QString(".accent { color: %1; font-weight: bold } .quiet { color: %2 } .problem { color: %3 }")
            .arg(palette().color(QPalette::Link).name(), palette().color(QPalette::Shadow).name(),
                 palette().color(QPalette::BrightText).name()));
    document_.setHtml(html);
    setAccessibleName(document_.toPlainText());
    update();
}

void ProseView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        showHtml(html_);
}

void ProseView::paintEvent(QPaintEvent* /*event*/) {
    constexpr int smallestPixels = 6;
    QFont type = font();
    document_.setTextWidth(width());
    for (int pixels = fontInfo().pixelSize(); pixels >= smallestPixels; --pixels) {
        type.setPixelSize(pixels);
        document_.setDefaultFont(type);
        if (document_.size().height() <= height())
            break;
    }
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette = palette();
    QPainter painter(this);
    document_.documentLayout()->draw(&painter, context);
}

} // namespace warpfield
