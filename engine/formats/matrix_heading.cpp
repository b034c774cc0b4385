#include "engine/formats/matrix_heading.h"

#include "engine/formats/matrix_labels.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <span>

namespace warpfield::matrix {
namespace {

bool isText(QStringView cell) {
    return !readCell(cell);
}

bool isNumber(QStringView cell) {
    return !std::isnan(numberIn(cell));
}

/// Text that is no spoiled number, such as "1O", "$5" or "#DIV/0!".
bool isName(QStringView cell) {
    static const QRegularExpression spoiled(R"(^[^\p{L}\d(\[]*\d|^#[A-Z/0]+[!?]$|^\P{L}*$)");
    return isText(cell) && (isUnit(cell) || !cell.toString().contains(spoiled));
}

bool matches(QStringView cell, const QRegularExpression& pattern) {
    return cell.toString().toLower().contains(pattern);
}

class HeadingReader {
public:
    HeadingReader(const std::vector<Line>& lines, QChar separator, FixedCells& notes)
        : lines_(lines), separator_(separator), notes_(notes), width_(cellsAt(lines.size() - 1).size()) {}

    Heading read() {
        // Empty rows between a title and a header are no part of the matrix, but those below both are.
        for (std::size_t at = 0; at < lines_.size() && !heading_.rowLabels; ++at) {
            const Cells cells = cellsAt(at);
            if (at > 0 && isEmptyRow(cells))
                continue;
            const bool afterGap = at > heading_.firstRow;
            if (!readHeader(at, cells, afterGap) && !readTitle(at, cells, afterGap))
                break;
            if (afterGap)
                notes_.skipped << QString("the empty rows above line %1").arg(lines_[at].number);
            heading_.firstRow = at + 1;
        }
        return heading_;
    }

private:
    [[nodiscard]] Cells cellsAt(std::size_t at) const { return cellsOf(lines_[at].text, separator_); }

    /// The first cell of each line below `at`, but for lines that are empty.
    [[nodiscard]] Cells firstColumnBelow(std::size_t at) const {
        Cells column;
        while (++at < lines_.size())
            if (const Cells cells = cellsAt(at); !isEmptyRow(cells))
                column.push_back(cells.front());
        return column;
    }

    void skip(std::size_t at, const QString& what, bool sure) {
        const Line& line = lines_[at];
        if (sure)
            notes_.skipped << QString("the %1 on line %2").arg(what).arg(line.number);
        else
            notes_.doubts << QString(
                                 "Line %1 of the matrix, \"%2\", was skipped as a %3, but it may be a row. "
                                 "If it is one, write only numbers in it; if not, delete it.")
                                 .arg(QString::number(line.number), line.text.left(40), what);
    }

    bool readHeader(std::size_t at, Cells cells, bool afterGap) {
        // A second header is the most that a file has: the units below the names.
        if (cells.empty() || headers_ == 2)
            return false;
        const bool cornerless = cells.size() + 1 == width_ && cells.size() > 1 && isListOfNames(at, cells);
        if (cornerless)
            cells.insert(cells.begin(), QStringView());
        const bool exported = cells.front().startsWith(u"y\\x", Qt::CaseInsensitive);
        if (!exported && (cells.size() != width_ || width_ < 2))
            return false;

        const std::span<const QStringView> rest = std::span(cells).subspan(1);
        const bool named =
            std::ranges::all_of(rest, isName) && (cells[0].empty() || cells[0] == u"#" || isName(cells[0]));
        const bool numbered = !isNumber(cells[0]) && std::ranges::all_of(rest, isNumber) &&
                              (rest.size() == 1 || runsOneWay(numbersIn(rest)));
        if (!exported && !named && !numbered)
            return false;
        const bool labels = exported || labelsRows(cells, firstColumnBelow(at), named, cornerless);
        const bool sure = exported || !named || areDistinctOrUnits(rest, cells[0]);
        if ((!labels && (!named || cornerless)) || (afterGap && !sure))
            return false;

        skip(at, "header", sure && (labels || !cells[0].empty()));
        if (headers_++ == 0)
            heading_.names = cells;
        heading_.rowLabels = labels;
        heading_.paddedTitle = false;
        return true;
    }

    /// R and pandas may leave the corner out. A title that happens to have so many words must not pass.
    [[nodiscard]] bool isListOfNames(std::size_t at, const Cells& cells) const {
        static const QRegularExpression terse(R"(^(\p{L}|\D*\d+)$)");
        return lines_[at].text.trimmed().startsWith('"') ||
               std::ranges::all_of(cells, [](QStringView cell) { return matches(cell, terse); });
    }

    /// Whether the column under the header's corner holds labels.
    static bool labelsRows(const Cells& header, const Cells& column, bool named, bool cornerless) {
        static const QRegularExpression index(
            R"(^(#|index|idx|id|rows?|row ?(no\.?|number|names?)|n[or]\.?|unnamed: 0|\.\.\.1|y|y ?[(\[].*)$)");
        if (column.empty())
            return false;
        const QStringView corner = header.front();
        const std::vector<double> across = numbersIn(std::span(header).subspan(1));
        if (std::ranges::all_of(column, isName))
            return named || corner.empty();
        if (!std::ranges::all_of(column, isNumber))
            return false;
        const std::vector<double> down = numbersIn(column);
        if (cornerless)
            return countsUp(down) && (named || countsUp(across));
        if (named)
            return (corner.empty() || matches(corner, index)) && (down.size() == 1 || runsOneWay(down));
        // Numbers under an empty corner could be values, and are judged once they have been read.
        return isName(corner) && runsOneWay(down) &&
               (matches(corner, index) || corner.contains('/') || corner.contains('\\') ||
                (countsUp(down) && countsUp(across)));
    }

    /// "hot,hot,hot" is more likely a row than a header.
    static bool areDistinctOrUnits(std::span<const QStringView> names, QStringView corner) {
        QSet<QStringView> seen{corner};
        return std::ranges::all_of(names, [&](QStringView name) {
            const bool repeated = seen.contains(name);
            seen.insert(name);
            return !repeated || isUnit(name) || name.endsWith(')') || name.endsWith(']');
        });
    }

    /// A row with a slip of the finger in it must not pass for a title.
    bool readTitle(std::size_t at, const Cells& cells, bool afterGap) {
        static const QRegularExpression measure(
            R"(^(?!(19|20)\d\d\s+\p{L})[-+−]?[\d.,]+(\s+[-+−]?[\d.,]+)*\s+\S+$)");
        const auto texts = std::ranges::count_if(cells, isText);
        const auto numbers = std::ranges::count_if(cells, isNumber);
        const auto empties = std::ranges::count_if(cells, &QStringView::isEmpty);
        if (texts == 0)
            return false;
        const QStringView first = cells.front();
        const bool alone = isText(first) && empties + 1 == std::ssize(cells);
        const bool padded = cells.size() == width_;
        const bool begins = isName(first) || (isText(first) && first.contains(' ') && alone);
        if (padded && (!begins || texts + empties < std::ssize(cells)))
            return false;
        if (!padded && !isText(first) && numbers >= texts)
            return false;
        const bool sure = alone ? !matches(first, measure)
                          : padded
                              ? areDistinctOrUnits(filledAfterFirst(cells), first) && cells.back().empty()
                              : numbers <= texts && (isName(first) || texts > 1 + numbers || numbers == 0);
        if (afterGap && !sure)
            return false;
        skip(at, "title", sure);
        heading_.paddedTitle = padded && width_ > 1;
        return true;
    }

    static Cells filledAfterFirst(const Cells& cells) {
        Cells filled(cells.begin() + 1, cells.end());
        std::erase_if(filled, [](QStringView cell) { return cell.empty(); });
        return filled;
    }

    const std::vector<Line>& lines_;
    QChar separator_;
    FixedCells& notes_;
    std::size_t width_;
    Heading heading_;
    int headers_ = 0;
};

} // namespace

Heading readHeading(const std::vector<Line>& lines, QChar separator, FixedCells& notes) {
    return HeadingReader(lines, separator, notes).read();
}

} // namespace warpfield::matrix
