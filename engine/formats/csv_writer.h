#pragma once

#include "engine/core/quantities.h"

#include <QIODevice>

#include <string>

namespace warpfield {

enum class CsvStyle {
    Comma,     ///< 0.5,0.25
    Semicolon, ///< 0,5;0,25
};

/// Writes CSV a cell at a time.
///
/// `marks` name what is wrong with all the numbers, such as "partial". A line of comment would trip most
/// readers of CSV, so a table gets a column of ones for each mark, and a matrix has them in its corner.
class CsvWriter {
public:
    explicit CsvWriter(QIODevice& file, CsvStyle style = CsvStyle::Comma, QStringList marks = {});

    /// The first row of a table.
    void header(const QStringList& names);
    /// The first cell of a matrix, whose first row has x and whose first column has y.
    /// `note` may give the units.
    void corner(const QString& note = {});

    /// The shortest text that reads back to the same bits. NaN leaves the cell empty.
    void number(double value);
    /// A number that is already spelled, with a decimal point.
    void numeral(const QString& digits);
    /// As csvText spells it.
    void text(const QString& words);
    /// Only a single lower-case word goes without quotes.
    void word(const QString& words);
    void value(const Quantity& quantity);
    void endRow();

private:
    void put(std::string_view cell);
    void putNumeral(std::string_view digits);
    void flushRow();

    QIODevice& file_;
    CsvStyle style_;
    QStringList marks_;
    std::string row_;
};

/// "x (m)", or just "x" if there is no unit.
QString headingWithUnit(const QString& name, const QString& unit);

/// A quoted cell that a spreadsheet will not take for a formula.
QString csvText(QString text);

/// Appends the shortest text that any reader of doubles takes back to the same value.
void appendNumber(std::string& text, double value);

} // namespace warpfield
