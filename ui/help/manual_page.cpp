#include "ui/help/manual_page.h"

#include "ui/theme.h"

#include <QDir>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QStyle>
#include <QTextBlock>
#include <QTextTable>

namespace warpfield {
namespace {

const QString manualFolder = ":/docs/";

/// As GitHub spells it, since the pages are read there too.
QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped("[^\\w\\- ]", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

/// A cursor on each run of one format. They stay right while the formats are changed.
QList<QTextCursor> spansOf(const QTextBlock& block) {
    QList<QTextCursor> spans;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        QTextCursor& span = spans.emplace_back(block);
        span.setPosition(part.fragment().position());
        span.setPosition(part.fragment().position() + part.fragment().length(), QTextCursor::KeepAnchor);
    }
    return spans;
}

void dressTable(QTextTable& table, const QPalette& palette) {
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(palette.mid());
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
}

} // namespace

QString manualText(const QString& page) {
    QFile file(QDir::cleanPath(manualFolder + page));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QStringList manualPages() {
    static const QRegularExpression entry(R"(^\| \[.*\]\(docs/([\w-]+\.md)\))",
                                          QRegularExpression::MultilineOption);
    QStringList pages;
    for (const QRegularExpressionMatch& match : entry.globalMatch(manualText("../README.md")))
        pages << match.captured(1);
    pages << QDir(manualFolder).entryList({"*.md"});
    pages.removeDuplicates();
    return pages;
}

ManualPage::ManualPage() {
    setObjectName("manual page");
    setAccessibleName("Page of the manual");
    setFrameShape(QFrame::NoFrame);
    setOpenExternalLinks(true);
    QFont type = font();
    type.setPixelSize(qRound(1.15 * fontInfo().pixelSize()));
    setFont(type);
    document()->setDocumentMargin(18);
    document()->setIndentWidth(24);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& link) {
        dress();
        if (link.hasFragment())
            scrollToAnchor(link.fragment());
    });
}

void ManualPage::open(const QString& link) {
    setSource("qrc" + manualFolder + link);
}

void ManualPage::dress() {
    QTextCursor whole(document());
    whole.beginEditBlock(); // The page is laid out once, at the end.
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        dressBlock(block);
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            dressTable(*table, palette());
    fitPictures();
    whole.endEditBlock();
}

void ManualPage::dressBlock(const QTextBlock& block) {
    QTextBlockFormat shape = block.blockFormat();
    const bool isListing = shape.hasProperty(QTextFormat::BlockCodeLanguage);
    if (shape.headingLevel() > 0) {
        shape.setTopMargin(shape.headingLevel() == 1 ? 0 : 18);
        shape.setBottomMargin(6);
    } else if (isListing) {
        shape.setNonBreakableLines(false);
        shape.setBackground(palette().window());
        shape.setBottomMargin(block.next().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage) ? 0
                                                                                                     : 10);
    } else if (QTextCursor(block).currentTable() == nullptr) {
        shape.setBottomMargin(block.textList() != nullptr ? 4 : 10);
    }
    QTextCursor(block).setBlockFormat(shape);

    for (QTextCursor& span : spansOf(block)) {
        const QTextCharFormat present = span.charFormat();
        QTextCharFormat added;
        if (shape.headingLevel() > 0 && span.anchor() == block.position()) {
            added.setAnchor(true);
            added.setAnchorNames({anchorOf(block.text())});
        }
        if (!present.anchorHref().isEmpty())
            added.setForeground(palette().link());
        if (isListing || present.fontFixedPitch() || present.hasProperty(QTextFormat::FontFamilies)) {
            added.setFontFamilies({fixedFont(*this).family()});
            added.setProperty(QTextFormat::FontPixelSize, qRound(0.93 * fontInfo().pixelSize()));
        }
        span.mergeCharFormat(added);
    }
}

/// The document would show a picture at its full width, or else scale it without smoothing.
void ManualPage::fitPictures() {
    const int room = width() - qRound(2 * document()->documentMargin()) -
                     style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 4;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        for (QTextCursor& span : spansOf(block)) {
            QTextImageFormat format = span.charFormat().toImageFormat();
            const QImage whole = format.isValid() ? QImage(manualFolder + format.name()) : QImage();
            if (whole.isNull())
                continue;
            format.setWidth(std::clamp(room, 1, whole.width()));
            document()->addResource(
                QTextDocument::ImageResource, document()->baseUrl().resolved(format.name()),
                whole.scaledToWidth(qRound(format.width() * devicePixelRatio()), Qt::SmoothTransformation));
            span.setCharFormat(format);
        }
}

void ManualPage::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitPictures();
}

void ManualPage::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        dress();
}

} // namespace warpfield
