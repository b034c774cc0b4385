#include "engine/core/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace warpfield {

void refuse(const QString& reason) {
    throw InputError(reason.toStdString());
}

double parseNumber(const QString& text) {
    static const QRegularExpression ambiguous(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+$)");
    const QString number = text.trimmed();
    if (ambiguous.match(number).hasMatch())
        refuse(
            QString("the comma in \"%1\" is ambiguous; leave it out, or write a decimal point").arg(number));
    bool read = false;
    const double value = QString(number).replace(',', '.').toDouble(&read);
    if (!read || !std::isfinite(value))
        refuse(QString("\"%1\" is not a number").arg(number));
    return value;
}

double parseNumber(const QString& text, double lowest, double highest) {
    const double value = parseNumber(text);
    if (value < lowest)
        refuse(QString("%1 is below the least value, %2").arg(text.trimmed(), exactText(lowest)));
    if (value > highest)
        refuse(QString("%1 is above the limit of %2").arg(text.trimmed(), exactText(highest)));
    return value;
}

qint64 parseWhole(const QString& text, qint64 lowest, qint64 highest) {
    const double value = parseNumber(text, static_cast<double>(lowest), static_cast<double>(highest));
    if (value != std::floor(value))
        refuse(QString("%1 is not a whole number").arg(text.trimmed()));
    return static_cast<qint64>(value);
}

QStringList splitDimensions(const QString& text) {
    static const QRegularExpression times("[xX×*]");
    return text.split(times);
}

std::vector<double> parsePoint(const QString& text) {
    std::vector<double> point;
    for (const QString& coordinate : text.split(text.contains(';') ? ';' : ','))
        point.push_back(parseNumber(coordinate));
    return point;
}

std::vector<double> parseProbe(const QString& text) {
    return naming("probe", [&] { return parsePoint(text); });
}

QString coordinatesText(const std::vector<double>& point, const QString& separator) {
    QStringList coordinates;
    std::ranges::transform(point, std::back_inserter(coordinates), exactText);
    return coordinates.join(separator);
}

QString nearestWord(const QString& typed, const QStringList& words) {
    const QString from = typed.left(80).toLower();
    const auto distance = [&](const QString& word) {
        // Levenshtein's table, one row at a time.
        std::vector<int> row(word.size() + 1);
        std::iota(row.begin(), row.end(), 0);
        for (const QChar letter : from) {
            int diagonal = row[0]++;
            for (qsizetype at = 1; at <= word.size(); ++at) {
                const int replaced = diagonal + (letter == word[at - 1] ? 0 : 1);
                diagonal = std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1, replaced}));
            }
        }
        // "tol" and "mesh-size" are nearer to "tolerance" and "size" than a count of letters says.
        const bool part =
            std::min(from.size(), word.size()) >= 3 && (word.contains(from) || from.contains(word));
        return std::pair(part ? std::min(row.back(), 2) : row.back(), row.back());
    };
    return words.empty() ? QString() : *std::ranges::min_element(words, {}, distance);
}

QString oneLine(QString text) {
    static const QRegularExpression unprintable(R"([\p{Cc}\p{Zl}\p{Zp}\x{FFFE}\x{FFFF}]+)");
    return text.replace(unprintable, " ");
}

QString exactText(double value) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e16;
    return QString::number(value, whole ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString countText(qint64 count) {
    return QLocale(QLocale::English).toString(count);
}

QString counted(qint64 count, const QString& noun) {
    return countText(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString listText(QStringList items) {
    const QString last = items.empty() ? QString() : items.takeLast();
    return items.empty() ? last : items.join(", ") + " and " + last;
}

QString roundedText(double value) {
    const double size = std::abs(value);
    if (std::isnan(value))
        return "–";
    if (size == 0)
        return "0";
    if (size < 1e-3 || size >= 1e7)
        return QString::number(value, 'e', 2);
    return QLocale(QLocale::English)
        .toString(value, 'f', std::max(0, 2 - static_cast<int>(std::floor(std::log10(size)))));
}

QString bytesText(double bytes) {
    return QString::fromStdString(describeBytes(bytes));
}

QString durationText(double seconds) {
    if (seconds < 1e-3)
        return roundedText(seconds * 1e6) + " µs";
    return seconds < 1 ? roundedText(seconds * 1e3) + " ms" : roundedText(seconds) + " s";
}

} // namespace warpfield
