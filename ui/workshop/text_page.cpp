#include "ui/workshop/text_page.h"

#include "ui/theme.h"

#include <QApplication>
#include <QScrollBar>
#include <QTextBlock>

namespace warpfield {

TextPage::TextPage(const QString& name) {
    setObjectName(name);
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setProperty("role", "page");
    setMinimumHeight(40);
    document()->setDocumentMargin(0);
    document()->setIndentWidth(22);
}

void TextPage::showHtml(const QString& html) {
    isMarkdown_ = false;
    if (std::exchange(text_, html) != html)
        render();
}

void TextPage::showMarkdown(const QString& markdown) {
    isMarkdown_ = true;
    if (std::exchange(text_, markdown) != markdown)
        render();
}

/// It is not null, or the document would look for the file itself.
QVariant TextPage::loadResource(int /*type*/, const QUrl& /*name*/) {
    QImage blank(1, 1, QImage::Format_ARGB32);
    blank.fill(Qt::transparent);
    return blank;
}

void TextPage::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        render();
}

void TextPage::render() {
    const int place = verticalScrollBar()->value();
    const QPalette colours = QApplication::palette();
    if (isMarkdown_) {
        document()->setMarkdown(text_, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                           QTextDocument::MarkdownNoHTML);
        dressMarkdown();
    } else {
        document()->setDefaultStyleSheet(
            QString(
                ".good { color: %1 } .problem { color: %2 } .caution { color: %3 } .quiet { color: %4 }"
                ".heading { color: %4; font-weight: bold; margin-top: 9px; margin-bottom: 2px }"
                "a { color: %5 } p, pre { margin-top: 0; margin-bottom: 3px } td { padding: 1px 10px 1px 0 }"
                "pre { font-family: '%6'; white-space: pre-wrap }")
                .arg(colours.color(QPalette::LinkVisited).name(), colours.color(QPalette::BrightText).name(),
                     cautionColour(colours).name(), colours.color(QPalette::Shadow).name(),
                     colours.color(QPalette::Link).name(), fixedFont(*this).family()));
        setHtml(text_);
    }
    verticalScrollBar()->setValue(place);
}

void TextPage::dressMarkdown() {
    const QPalette colours = QApplication::palette();
    std::vector<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const bool isListing = block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            QTextCharFormat format = fragment.charFormat();
            if (format.isAnchor()) {
                format = {};
            } else if (isListing || format.fontFixedPitch() ||
                       format.hasProperty(QTextFormat::FontFamilies)) {
                format = {};
                format.setFontFamilies({fixedFont(*this).family()});
                format.setForeground(colours.link());
            } else {
                continue;
            }
            QTextCursor span(block);
            span.setPosition(fragment.position());
            span.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            changes.emplace_back(span, format);
        }
    }
    for (auto& [span, format] : changes)
        span.setCharFormat(format);
}

} // namespace warpfield
