// Text that can be selected and scrolled. It loads no picture or file, and follows no link by itself.
#pragma once

#include <QTextBrowser>

namespace warpfield {

class TextPage final : public QTextBrowser {
public:
    explicit TextPage(const QString& name);

    /// The classes "good", "problem", "caution", "quiet" and "heading" take their colours from the theme. The
    /// view stays where it is.
    void showHtml(const QString& html);
    /// For a user's text: markup other than Markdown stays text, and links and pictures become their words.
    void showMarkdown(const QString& markdown);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void changeEvent(QEvent* event) override;
    void render();
    void dressMarkdown();

    QString text_;
    bool isMarkdown_ = false;
};

} // namespace warpfield
