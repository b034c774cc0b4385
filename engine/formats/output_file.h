#pragma once

#include "engine/formats/csv_writer.h"
#include "engine/formats/sink.h"
#include "kernels/progress.h"

#include <QSaveFile>
#include <QStringList>

namespace warpfield {

/// A file that appears whole or not at all. Open it before the work, so that a bad path is refused at once.
class OutputFile {
public:
    /// Refuses a path that cannot be written, or whose extension is not among `formats`.
    OutputFile(const QString& path, const QStringList& formats, CsvStyle style = CsvStyle::Comma,
               Progress progress = {});

    /// The extension, in lower case.
    [[nodiscard]] const QString& format() const { return format_; }
    [[nodiscard]] QIODevice& device() { return sink_; }
    /// A writer into this file, in its style.
    [[nodiscard]] CsvWriter csv(const QStringList& marks = {}) { return CsvWriter(sink_, style_, marks); }
    void commit();

private:
    void take(QByteArrayView bytes);

    QSaveFile file_;
    QString format_;
    CsvStyle style_;
    Progress progress_;
    Sink sink_{std::bind_front(&OutputFile::take, this)};
};

/// The same in one step, with any extension.
void writeWholeFile(const QString& path, const QByteArray& contents);

} // namespace warpfield
