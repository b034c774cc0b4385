// The spelling of the names of walls and volumes, as in `top; "in; out"`.
#pragma once

#include <QStringList>

#include <optional>

namespace warpfield {

/// Reads the parts of a text from the left.
class NameScanner {
public:
    explicit NameScanner(QString text) : text_(std::move(text)) {}

    [[nodiscard]] bool atEnd() const { return at_ == text_.size(); }
    /// Moves past spaces and empty parts, and returns whether anything is left.
    bool hasPart();
    /// A name in quotes, which ends at the first such quote that `follower` or the end of the text follows.
    /// Moves past both. Without such a name it stays where it is.
    std::optional<QString> quoted(QChar follower);
    QString upToSemicolon();

private:
    /// Moves `place` to the last character of an escape.
    QChar letterAt(qsizetype& place) const;

    QString text_;
    qsizetype at_ = 0;
};

/// Names with semicolons between them.
QStringList parseWallNames(const QString& text);
QString wallNamesText(QStringList names);
/// In quotes if it needs them. It never holds a semicolon, at which scene files cut a list.
QString spelledWall(const QString& name);

/// The very name, or else one in another case, or else one without its quotes and outer spaces. −1 if none.
qsizetype findName(const QStringList& names, const QString& name);

/// For a sentence: `"a", "b" and "c"`. A long list ends with a count of the rest.
QString quotedNames(const QStringList& names);

} // namespace warpfield
