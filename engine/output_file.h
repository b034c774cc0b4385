#pragma once

#include <QSaveFile>
#include <QStringList>

namespace warpfield {

/// A file that appears whole or not at all. Open it before the work, so that a bad path is refused at once.
class OutputFile {
public:
    /// Refuses a path that cannot be written, or whose extension is not among `formats`.
    OutputFile(const QString& path, const QStringList& formats);

    /// The extension, in lower case.
    [[nodiscard]] const QString& format() const { return format_; }
    [[nodiscard]] QIODevice& device() { return file_; }
    void commit();

private:
    QSaveFile file_;
    QString format_;
};

/// Appends the shortest text that any reader of doubles takes back to the same value.
void appendNumber(std::string& text, double value);

/// A quoted CSV cell that a spreadsheet will not take for a formula.
QString csvText(QString text);

} // namespace warpfield
