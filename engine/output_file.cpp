#include "engine/output_file.h"

#include "engine/text.h"
#include "kernels/error.h"

#include <QFileInfo>

#include <array>
#include <charconv>

namespace warpfield {
namespace {

QString failure(const QSaveFile& file) {
    return QString("Cannot write %1: %2.").arg(file.fileName(), file.errorString());
}

} // namespace

OutputFile::OutputFile(const QString& path, const QStringList& formats)
    : file_(path), format_(QFileInfo(path).suffix().toLower()) {
    if (!formats.contains(format_))
        refuse(QString("Cannot write %1: the name must end in .%2.").arg(path, formats.join(" or .")));
    if (!file_.open(QIODevice::WriteOnly))
        refuse(failure(file_));
}

void OutputFile::commit() {
    // QSaveFile notices a failed write, but not a failure to flush its last buffer.
    if (!file_.flush() || !file_.commit())
        throw RunError(failure(file_).toStdString());
}

void appendNumber(std::string& text, double value) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

QString csvText(QString text) {
    if (!text.isEmpty() && QString("=+-@\t\r").contains(text.front()))
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

} // namespace warpfield
