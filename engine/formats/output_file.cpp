#include "engine/formats/output_file.h"

#include "engine/core/text.h"
#include "kernels/error.h"

#include <QFileInfo>

namespace warpfield {
namespace {

QString failure(const QSaveFile& file) {
    return QString("Cannot write %1: %2.").arg(file.fileName(), file.errorString());
}

} // namespace

OutputFile::OutputFile(const QString& path, const QStringList& formats, CsvStyle style, Progress progress)
    : file_(path), format_(QFileInfo(path).suffix().toLower()), style_(style),
      progress_(std::move(progress)) {
    if (!formats.contains(format_))
        refuse(QString("Cannot write %1: the name must end in .%2.").arg(path, formats.join(" or .")));
    if (!file_.open(QIODevice::WriteOnly))
        refuse(failure(file_));
}

void OutputFile::take(QByteArrayView bytes) {
    const qint64 before = file_.pos();

    // A disk that fills takes part of a write, and only the next write fails.
    for (qint64 written = 0; !bytes.empty() && written >= 0;
         bytes = bytes.sliced(std::max<qint64>(written, 0)))
        written = file_.write(bytes.data(), bytes.size());

    constexpr qint64 bytesPerReport = 1 << 20;
    if (file_.pos() / bytesPerReport != before / bytesPerReport)
        progress_(qUtf8Printable(
                      QString("Writing %1: %2 MiB").arg(QFileInfo(file_).fileName()).arg(file_.pos() >> 20)),
                  qQNaN());
}

void OutputFile::commit() {
    // QSaveFile notices a failed write, but not a failure to flush its last buffer.
    // And once it has been asked to commit, it no longer knows why the write failed.
    if (!file_.flush() || file_.error() != QFileDevice::NoError || !file_.commit())
        throw RunError(failure(file_).toStdString());
}

void writeWholeFile(const QString& path, const QByteArray& contents) {
    OutputFile file(path, {QFileInfo(path).suffix().toLower()});
    file.device().write(contents);
    file.commit();
}

} // namespace warpfield
