#include "ui/lab/listing_view.h"
#include "ui/theme.h"

#include <QEvent>
#include <QRegularExpression>

namespace warpfield {
namespace {

constexpr int listingInset = 8;

} // namespace

ListingView::ListingView(const QString& name) : SourceView(name, Language::Cuda) {
    setAccessibleName("Source code");
    setReadOnly(true);
    setCaretWidth(0);
    SendScintilla(SCI_SETMARGINLEFT, 0UL, long{listingInset});
}

void ListingView::showCode(const QString& code, const QString& function) {
    const QStringList rows = code.chopped(code.endsWith('\n') ? 1 : 0).split('\n');
    setText(rows.join('\n'));
    setScrollWidth(1);
    const QRegularExpression heading(R"(.*\b(void|double|Real)\b.*\b)" +
                                     QRegularExpression::escape(function) + R"(\(.*)");
    const auto found = static_cast<int>(function.isEmpty() ? -1 : rows.indexOf(heading));
    spotlight({found + 1});
    for (topLine_ = std::max(found, 0); topLine_ > 0 && !rows[topLine_ - 1].isEmpty();)
        --topLine_;
    fitType();
}

bool ListingView::isSeenWhole() {
    int widest = 0;
    for (int line = 0; line < lines(); ++line) {
        const QByteArray row = text(line).toUtf8() + ' ';
        widest = std::max(widest, static_cast<int>(SendScintilla(SCI_TEXTWIDTH, 0UL, row.constData())));
    }
    return lines() * textHeight(0) <= height() && marginWidth(0) + widest + 2 * listingInset <= width();
}

void ListingView::fitType() {
    if (fillsRoom_) {
        // A zoom counts in points.
        const double usual = fixedFont(*this).pointSizeF();
        const int least = qRound(-0.35 * usual);
        int zoom = qRound(0.7 * usual);
        for (zoomTo(zoom); zoom > least && !isSeenWhole();)
            zoomTo(--zoom);
        const bool whole = isSeenWhole();
        if (!whole)
            zoomTo(qRound(-0.1 * usual));
        SendScintilla(SCI_SETHSCROLLBAR, !whole);
        SendScintilla(SCI_SETVSCROLLBAR, !whole);
        setViewportMargins(0, whole ? std::min((height() - lines() * textHeight(0)) / 2, textHeight(0)) : 0,
                           0, 0);
    }
    setFirstVisibleLine(topLine_);
}

bool ListingView::event(QEvent* event) {
    const bool handled = SourceView::event(event);
    if (event->type() == QEvent::Show ||
        (fillsRoom_ && (event->type() == QEvent::Resize || event->type() == QEvent::FontChange)))
        fitType();
    return handled;
}

} // namespace warpfield
