#include "engine/formats/csv_writer.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace warpfield {

CsvWriter::CsvWriter(QIODevice& file, CsvStyle style, QStringList marks)
    : file_(file), style_(style), marks_(std::move(marks)) {}

void CsvWriter::header(const QStringList& names) {
    for (const QString& name : names + marks_)
        word(name);
    flushRow();
}

void CsvWriter::corner(const QString& note) {
    QStringList words = QStringList{"y\\x", note} + std::exchange(marks_, {});
    words.removeAll(QString());
    put(words.join(' ').toStdString());
}

void CsvWriter::number(double value) {
    std::array<char, 32> digits{};
    putNumeral({digits.data(),
                std::isnan(value) ? digits.data() : std::to_chars(digits.begin(), digits.end(), value).ptr});
}

void CsvWriter::numeral(const QString& digits) {
    putNumeral(digits.toStdString());
}

void CsvWriter::text(const QString& words) {
    put(csvText(words).toStdString());
}

void CsvWriter::word(const QString& words) {
    static const QRegularExpression plain(R"(\A([a-z][a-z0-9_-]*)?\z)");
    if (words.contains(plain))
        put(words.toStdString());
    else
        text(words);
}

void CsvWriter::value(const Quantity& quantity) {
    if (quantity.isNumber())
        numeral(quantity.text());
    else
        word(quantity.text());
}

void CsvWriter::endRow() {
    for (qsizetype mark = 0; mark < marks_.size(); ++mark)
        put("1");
    flushRow();
}

void CsvWriter::put(std::string_view cell) {
    row_ += cell;
    row_ += style_ == CsvStyle::Comma ? ',' : ';';
}

void CsvWriter::putNumeral(std::string_view digits) {
    const auto first = std::ssize(row_);
    put(digits);
    if (style_ == CsvStyle::Semicolon)
        std::replace(row_.begin() + first, row_.end(), '.', ',');
}

void CsvWriter::flushRow() {
    row_.back() = '\n';
    file_.write(row_.data(), std::ssize(row_));
    row_.clear();
}

QString headingWithUnit(const QString& name, const QString& unit) {
    return unit.isEmpty() ? name : name + " (" + unit + ')';
}

QString csvText(QString text) {
    if (!text.isEmpty() && QString("=+-@\t\r").contains(text.front()))
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

void appendNumber(std::string& text, double value) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

} // namespace warpfield
