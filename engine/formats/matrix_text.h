// The lines, cells and numbers of a matrix's text, before it is known which of them are data.
#pragma once

#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace warpfield::matrix {

using Cells = std::vector<QStringView>;

struct Line {
    qsizetype number;
    QStringView text;
};

struct Reading {
    double value;       ///< NaN for a free cell.
    QStringView digits; ///< The number as it was written, without its unit.
    QStringView unit{};
};

/// Refuses more than a matrix may have.
void checkCellCount(std::size_t cells);

/// Without the blank ones. A line of tabs is not blank: it is a row of free cells.
std::vector<Line> linesOf(const QString& csv);
/// A line that begins with #, unless that is a spreadsheet's #N/A or the like.
bool isComment(QStringView line);
QChar separatorOf(const std::vector<Line>& lines);
Cells cellsOf(QStringView line, QChar separator);
bool isEmptyRow(const Cells& cells);

/// None if the cell holds anything but a number, a number with a unit, a word for no value, or nothing.
std::optional<Reading> readCell(QStringView cell);
/// NaN for a cell that holds no number.
double numberIn(QStringView cell);
std::vector<double> numbersIn(std::span<const QStringView> cells);
bool isUnit(QStringView text);

/// Watches for numbers that could be read in two ways, such as 1,250, and for units that differ.
class Notation {
public:
    void see(const Reading& reading, qsizetype line);
    void check(QChar separator) const;
    /// Empty if no number had one.
    [[nodiscard]] const QString& unit() const { return unit_; }

private:
    struct Mark {
        QChar sign;
        bool certain = false; ///< Some number shows that it is the decimal mark.
        QString doubt{};      ///< The first number in which it may separate thousands.
    };
    Mark comma_{','};
    Mark point_{'.'};
    QString unit_;
};

} // namespace warpfield::matrix
