#pragma once

#include <QTextDocument>
#include <QWidget>

namespace warpfield {

/// A paragraph that is never cut off: its type shrinks until it fits.
class ProseView final : public QWidget {
public:
    explicit ProseView(const QString& name);

    /// Words between backticks are set as code. Nothing else is taken for markup.
    static QString toHtml(const QString& prose);
    /// The classes "accent", "quiet" and "problem" take their colours from the theme.
    void showHtml(const QString& html);

private:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    QString html_;
    QTextDocument document_;
};

} // namespace warpfield
