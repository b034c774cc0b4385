#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPainterPath>
#include <QStyle>
#include <QToolTip>

#include <array>

namespace warpfield {

QPalette paletteOf(Theme theme) {
    const auto pick = [theme](QRgb dark, QRgb light) { return QColor(theme == Theme::Dark ? dark : light); };
    const QColor ink = pick(0xe6e8ec, 0x1c2028);
    const QColor faint = pick(0x69707d, 0xa2a8b3);
    QPalette palette(pick(0x323741, 0xe1e4ea), pick(0x20242b, 0xf3f4f7));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, pick(0x15181d, 0xffffff));
    palette.setColor(QPalette::AlternateBase, pick(0x1b1f25, 0xf7f8fa));
    palette.setColor(QPalette::ToolTipBase, palette.color(QPalette::Base));
    palette.setColor(QPalette::Mid, pick(0x3a404b, 0xd0d4dc)); // Rules and grid lines.
    palette.setColor(QPalette::Dark, faint);
    palette.setColor(QPalette::Shadow, pick(0xa3abb9, 0x5a6270)); // Secondary text.
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Highlight, pick(0x2f6fd0, 0x2563c4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x7fb2ff, 0x1d55ad));
    palette.setColor(QPalette::BrightText, pick(0xff8f80, 0xb3261e)); // Problems.
    return palette;
}

void applyTheme(Theme theme) {
    QFile sheet(":/style.qss");
    sheet.open(QIODevice::ReadOnly);
    qApp->setStyleSheet({}); // A sheet reads the palette only when it is set.
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(paletteOf(theme));
    qApp->setStyleSheet(sheet.readAll());
}

QColor curveColour(int index) {
    constexpr std::array<QRgb, 3> colours{0x3f9fe0, 0xe08f00, 0xcc6fa5};
    return colours[index % colours.size()];
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role") == role)
        return;
    widget->setProperty("role", role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QIcon makeIcon(Glyph glyph, const QColor& ink) {
    constexpr int scale = 4; // The shapes below are on a grid of 16.
    QPixmap pixmap(16 * scale, 16 * scale);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    const QPen stroke(ink, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    const auto triangle = [&](QPointF a, QPointF b, QPointF c) {
        QPainterPath path;
        path.addPolygon(QPolygonF({a, b, c}));
        painter.fillPath(path, ink);
    };
    painter.setPen(stroke);
    switch (glyph) {
    case Glyph::Run: triangle({4, 2}, {14, 8}, {4, 14}); break;
    case Glyph::Pause:
        painter.fillRect(QRectF(3.5, 2.5, 3, 11), ink);
        painter.fillRect(QRectF(9.5, 2.5, 3, 11), ink);
        break;
    case Glyph::Step:
        triangle({2.5, 2.5}, {10.5, 8}, {2.5, 13.5});
        painter.fillRect(QRectF(11, 2.5, 2.5, 11), ink);
        break;
    case Glyph::Reset:
        painter.drawArc(QRectF(3, 3.5, 10, 10), 180 * 16, 280 * 16);
        triangle({8, 0.2}, {8, 6.8}, {3.5, 3.5});
        break;
    case Glyph::Open:
        painter.drawPolygon(QPolygonF({{2, 3.5}, {6, 3.5}, {7.5, 5.5}, {14, 5.5}, {14, 13}, {2, 13}}));
        break;
    case Glyph::Export:
        painter.drawPolyline(QPolygonF({{2.5, 10.5}, {2.5, 13.5}, {13.5, 13.5}, {13.5, 10.5}}));
        painter.drawLine(QLineF(8, 2, 8, 7));
        triangle({4, 6.5}, {12, 6.5}, {8, 11});
        break;
    }
    return pixmap;
}

} // namespace warpfield
