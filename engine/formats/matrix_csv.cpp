#include "engine/formats/matrix_csv.h"

#include "engine/core/checksum.h"
#include "engine/core/text.h"
#include "engine/formats/csv_writer.h"
#include "engine/formats/matrix_heading.h"
#include "engine/formats/matrix_labels.h"
#include "engine/formats/matrix_points.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield {
namespace {

constexpr double largestCell = 1e30; // Sums of such values still fit single precision.
constexpr qsizetype mostMatrixNotes = 12;
const char* const embeddedMark = "# embedded in a scene";

QString summarise(const FixedCells& cells) {
    Checksum checksum;
    checksum.add(std::span(cells.values));
    return QString("%1 × %2 cells (%3)").arg(cells.columns).arg(cells.rows).arg(checksum.text());
}

/// A file with a long preamble must not flood the results.
void shortenNotes(QStringList& notes, const QString& more) {
    if (const qsizetype excess = notes.size() - mostMatrixNotes; excess > 1)
        notes = notes.first(mostMatrixNotes / 2) + QStringList(more.arg(excess)) +
                notes.last(mostMatrixNotes / 2);
}

class MatrixReader {
public:
    explicit MatrixReader(const QString& csv) : lines_(matrix::linesOf(csv)) {}

    FixedCells read() {
        takeOutComments();
        if (lines_.empty())
            refuse("it holds no cells");
        separator_ = matrix::separatorOf(lines_);
        heading_ = matrix::readHeading(lines_, separator_, cells_);
        for (const matrix::Line& line : std::span(lines_).subspan(heading_.firstRow))
            readRow(line);
        if (cells_.values.empty())
            refuse("it holds no row of numbers");
        notation_.check(separator_);
        if (!notation_.unit().isEmpty())
            cells_.skipped << QString("the unit %1 after the numbers").arg(notation_.unit());
        if (heading_.rowLabels)
            cells_.skipped << "the labels in the first column";
        if (!vouchedFor_)
            judge();
        shortenNotes(cells_.skipped, "%1 more lines");
        shortenNotes(cells_.doubts, "So were %1 more lines.");
        cells_.summary = summarise(cells_);
        return std::move(cells_);
    }

private:
    void takeOutComments() {
        bool aboveAll = true;
        std::erase_if(lines_, [&](const matrix::Line& line) {
            static const QRegularExpression padding(R"([,;\s]+$)");
            if (!matrix::isComment(line.text)) {
                aboveAll = false;
                return false;
            }
            const QString words = line.text.trimmed().left(100).toString().remove(padding).toLower();
            if (words == matrix::valuesOnly) {
                vouchedFor_ = true;
            } else if (words == embeddedMark) {
                embedded_ = true;
            } else if (words.size() > 1 && QStringView(u",;\t|").contains(words[1])) {
                return aboveAll = false; // The # is a cell, such as the corner above the row numbers.
            } else {
                cells_.skipped << QString("the comment on line %1").arg(line.number);
                if (aboveAll)
                    comment_ = line.text.trimmed().sliced(1);
            }
            return true;
        });
    }

    void readRow(const matrix::Line& line) {
        const matrix::Cells row = matrix::cellsOf(line.text, separator_);
        const std::size_t first = heading_.rowLabels ? 1 : 0;
        if (heading_.rowLabels && matrix::isEmptyRow(row)) {
            cells_.skipped << QString("the empty row without a label on line %1").arg(line.number);
            return;
        }
        if (cells_.rows == 0)
            cells_.columns = static_cast<int>(row.size() - first);
        if (row.size() != cells_.columns + first)
            refuse(QString("line %1 has %2 cells, but the rows above it have %3")
                       .arg(line.number)
                       .arg(row.size())
                       .arg(cells_.columns + first));
        matrix::checkCellCount(cells_.values.size() + cells_.columns);
        if (heading_.rowLabels)
            rowLabels_.push_back(row.front());
        for (std::size_t column = first; column < row.size(); ++column) {
            const std::optional<matrix::Reading> reading = matrix::readCell(row[column]);
            if (!reading || std::abs(reading->value) > largestCell)
                refuse(QString("\"%3\" on line %1, column %2 is %4")
                           .arg(QString::number(line.number), QString::number(column + 1),
                                row[column].left(40),
                                reading ? "above the limit of 1e30"
                                        : "not a number; " + remedyFor(row, column)));
            notation_.see(*reading, line.number);
            cells_.values.push_back(reading->value);
        }
        ++cells_.rows;
    }

    static QString remedyFor(const matrix::Cells& row, std::size_t column) {
        if (row[column].front().isDigit())
            return "write it without a unit or marks between thousands";
        return column == 0 ? "leave out labels, totals and notes" : "write one, or leave a free cell empty";
    }

    /// Decides what the numbers that were read stand for.
    void judge() {
        matrix::Cells names = heading_.names;
        // NumPy writes its header as a comment.
        if (const matrix::Cells words = matrix::cellsOf(comment_, separator_);
            names.empty() && std::ssize(words) == cells_.columns && matrix::namesCoordinates(words))
            names = words;
        if (matrix::namesCoordinates(names)) {
            if (heading_.rowLabels && names.size() == 3) // The labels are the list's y.
                putRowLabelsBack();
            else if (heading_.rowLabels)
                names.erase(names.begin());
            matrix::arrangePoints(cells_, names);
            return;
        }
        bool mayHaveHeader = names.empty();
        bool mayHaveRowLabels = !heading_.rowLabels;
        if (mayHaveHeader && !embedded_ && matrix::isNumbered(cells_)) {
            matrix::dropFirstRowAndColumn(cells_);
            cells_.skipped << QString("the column numbers on line %1").arg(lines_[heading_.firstRow].number)
                           << "the row numbers in the first column";
            mayHaveHeader = mayHaveRowLabels = false;
        }
        if (!heading_.rowLabels || !names.front().startsWith(u"y\\x")) // An export holds only values.
            cells_.doubts << matrix::doubtsOnNumbers(cells_, mayHaveHeader, mayHaveRowLabels);
        if (heading_.rowLabels)
            doubtLabels(rowLabels_, true);
        if (!names.empty())
            doubtLabels(std::span(names).subspan(1), false);
        if (!embedded_ && !heading_.rowLabels)
            cells_.doubts << matrix::doubtsOnMargins(cells_, heading_.paddedTitle);
        doubtBlankLines();
    }

    void putRowLabelsBack() {
        std::vector<double> values;
        values.reserve(cells_.values.size() + cells_.rows);
        for (int row = 0; row < cells_.rows; ++row) {
            values.push_back(matrix::numberIn(rowLabels_[row]));
            for (int column = 0; column < cells_.columns; ++column)
                values.push_back(cells_.at(column, row));
        }
        cells_.values = std::move(values);
        cells_.skipped.removeLast();
        ++cells_.columns;
    }

    /// Labels place nothing, so those that tell of another order or spacing are worth a word. So are totals.
    void doubtLabels(std::span<const QStringView> labels, bool ofRows) {
        static const QRegularExpression total(R"(^((grand |sub)?totals?|sum|mean|average|all)$)",
                                              QRegularExpression::CaseInsensitiveOption);
        const QString what = ofRows ? "row" : "column";
        if (!labels.empty() && labels.back().toString().contains(total))
            cells_.doubts << QString(
                                 "The %1 \"%2\" of the matrix was taken as values. If it only sums up the "
                                 "others, delete it.")
                                 .arg(what, labels.back());
        const std::vector<double> numbers = matrix::numbersIn(labels);
        if (numbers.size() < 2 || std::isnan(numbers.front()))
            return;
        const bool ofY = heading_.names.front().startsWith('y', Qt::CaseInsensitive);
        const bool rising = numbers.back() > numbers.front();
        const bool counting = !ofY && numbers[1] == numbers[0] + 1;
        if (!matrix::stepsEvenly(numbers) || (rising == ofRows && !counting))
            cells_.doubts << QString(
                                 "The labels of the matrix's %1s do not %2 in equal steps, but the %1s were "
                                 "spread evenly from %3. Put them in that order, with none missing.")
                                 .arg(what, ofRows ? "fall" : "rise",
                                      ofRows ? "the top down" : "left to right");
    }

    /// A spreadsheet writes a free cell that is alone in its row as a blank line.
    void doubtBlankLines() {
        const qsizetype lines = lines_.back().number - lines_[heading_.firstRow].number + 1;
        if (cells_.columns == 1 && heading_.names.empty() && lines > cells_.rows)
            cells_.doubts
                << "Blank lines in the matrix's one column were skipped. If they are free cells, write "
                   "nan in them; if not, delete them.";
    }

    std::vector<matrix::Line> lines_;
    bool vouchedFor_ = false;
    bool embedded_ = false;
    QStringView comment_; ///< The last one above the matrix.
    QChar separator_;
    matrix::Heading heading_;
    matrix::Notation notation_;
    matrix::Cells rowLabels_;
    FixedCells cells_;
};

} // namespace

FixedCells parseFixedCells(const QString& csv) {
    return MatrixReader(csv).read();
}

QString markedAsEmbedded(const QString& csv) {
    return csv + '\n' + embeddedMark;
}

QString fixedCellsCsv(const FixedCells& cells) {
    std::string csv;
    if (!matrix::doubtsOnNumbers(cells, true, true).empty() || !matrix::doubtsOnMargins(cells, false).empty())
        csv = matrix::valuesOnly.toStdString() + '\n';
    for (int row = 0; row < cells.rows; ++row)
        for (int column = 0; column < cells.columns; ++column) {
            // A free cell that is alone on its line is spelled out, since blank lines do not count.
            if (!std::isnan(cells.at(column, row)) || cells.columns == 1)
                appendNumber(csv, cells.at(column, row));
            csv += column + 1 < cells.columns ? ',' : '\n';
        }
    return QString::fromLatin1(csv);
}

} // namespace warpfield
