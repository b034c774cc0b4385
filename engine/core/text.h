// Numbers as people type and read them. None of this depends on the locale.
#pragma once

#include "kernels/error.h"

#include <QStringList>

#include <vector>

namespace warpfield {

/// Throws InputError.
[[noreturn]] void refuse(const QString& reason);

/// Calls `read`. If that refuses a value, the message also says what the value was for.
template <typename Read>
auto naming(const QString& what, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        refuse(QString("Bad %1: %2.").arg(what, error.what()));
    }
}

/// Takes "1e-5", "0.25" and "0,25". Refuses "1,000", which could mean either of two numbers.
double parseNumber(const QString& text);
double parseNumber(const QString& text, double lowest, double highest);
qint64 parseWhole(const QString& text, qint64 lowest, qint64 highest);

/// The parts of "640x480".
QStringList splitDimensions(const QString& text);
/// The coordinates in "0.5,0.25".
std::vector<double> parsePoint(const QString& text);

/// The same, and a refusal says that it was a probe's.
std::vector<double> parseProbe(const QString& text);

QString coordinatesText(const std::vector<double>& point, const QString& separator);

/// The one among `words` that takes the fewest changes of a letter to reach from `typed`.
QString nearestWord(const QString& typed, const QStringList& words);

/// On one line, with a space for each line break or control character, which XML and pictures cannot hold.
QString oneLine(QString text);

/// The shortest text that reads back to the same bits.
QString exactText(double value);
/// "1,234,567".
QString countText(qint64 count);
/// "1 sector", "1,024 sectors".
QString counted(qint64 count, const QString& noun);
/// "a, b and c".
QString listText(QStringList items);
/// Three significant digits, without an exponent where that stays short: "1,630", "0.0242", "1.2e-07".
QString roundedText(double value);
/// "12.3 µs".
QString durationText(double seconds);

/// "1.5 GiB".
QString bytesText(double bytes);

} // namespace warpfield
