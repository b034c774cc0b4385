#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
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
    palette.setColor(QPalette::BrightText, pick(0xff8f80, 0xb3261e));  // Problems.
    palette.setColor(QPalette::LinkVisited, pick(0x62d2a2, 0x14733f)); // What has passed.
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
    constexpr std::array<QRgb, 9> colours{0x3f9fe0, 0xe08f00, 0xcc6fa5, 0x2fb58c, 0xe0654a,
                                          0x9a8cf0, 0xb5ad2f, 0x9aa1ad, 0x3fc0cc};
    return colours[index % colours.size()];
}

QColor cautionColour(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128 ? 0xf0b24a : 0x9a5b00;
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + share * (b - a)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

void paintRing(QPainter& painter, const QRectF& box) {
    painter.setBrush(Qt::NoBrush);
    for (const auto& [ink, width] : {std::pair(Qt::black, 6), std::pair(Qt::white, 3)}) {
        painter.setPen(QPen(QBrush(ink), width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(box.adjusted(-2, -2, 2, 2));
    }
}

double strokeScale(const QWidget& widget) {
    constexpr double usualLinePixels = 15;
    return std::max(1.0, widget.fontMetrics().height() / usualLinePixels);
}

QFont fixedFont(const QWidget& widget) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    if (!QFontInfo(fixed).fixedPitch()) // Not every system names a fixed font.
        fixed.setFamily("DejaVu Sans Mono");
    fixed.setPointSizeF(widget.fontInfo().pixelSize() * 72.0 / widget.logicalDpiY());
    return fixed;
}

} // namespace warpfield
