#include "engine/formats/mesh/point_table.h"

#include "engine/core/text.h"
#include "engine/formats/matrix_text.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>

namespace warpfield {
namespace {

constexpr std::size_t mostTitleLines = 200;

/// Matches "x", "X (mm)", "x-coordinate", "Points:0", "Position[X] (m)" and the like. It captures the unit.
const QRegularExpression& coordinateHeading(int axis) {
    const auto pattern = [](char letter, int index) {
        const QString word = "(?:pos|position|coord|coordinate|centroid|centre|center)s?";
        return QRegularExpression(
            QString(R"(^(?:(?:%1[ _.:-]?)?\[?%2\]?(?:[ _.-]?%1)?|(?:points|%1)[:_ ]%3))"
                    R"((?:\s*[(\[]\s*(\S+?)\s*[)\]]|(?:\s*/\s*|[ _]|,? in )([mcµu]?m|in|ft))?$)")
                .arg(word, QChar(letter), QString::number(index)),
            QRegularExpression::CaseInsensitiveOption);
    };
    static const std::array patterns{pattern('x', 0), pattern('y', 1), pattern('z', 2)};
    return patterns[axis];
}

double metresIn(const QString& unit) {
    static const QHash<QString, double> units{{"m", 1},     {"cm", 0.01},   {"mm", 0.001}, {"µm", 1e-6},
                                              {"um", 1e-6}, {"in", 0.0254}, {"ft", 0.3048}};
    if (!units.contains(unit.toLower()))
        refuse(QString("its coordinates are in the unknown unit \"%1\". Write m, cm, mm, µm, in or ft")
                   .arg(unit));
    return units[unit.toLower()];
}

bool onlyCountsRows(const QString& heading) {
    static const QRegularExpression pattern(
        R"(^(|#|index|id|row|(node|cell|point)[ _]?(number|id)?|unnamed: 0)$)",
        QRegularExpression::CaseInsensitiveOption);
    return heading.contains(pattern);
}

bool hasMarksBetweenThousands(QStringView cell) {
    static const QRegularExpression pattern(R"(^[-+−]?\d{1,3}([,.'’\h]\d{3})+([.,]\d+)?$)");
    return cell.toString().contains(pattern);
}

class PointTableReader {
public:
    explicit PointTableReader(const QString& csv) : lines_(matrix::linesOf(csv)) {}

    PointTable read(const Progress& progress) {
        std::size_t next = 0;
        for (; next == lines_.size() || !takeAsHeader(lines_[next].text); ++next) {
            if (next >= std::min(lines_.size(), mostTitleLines))
                refuse(
                    "it is no mesh, and has no header with the columns x, y and z. Give it a first line such "
                    "as x,y,z,temperature");
            note(table_.skipped, QString("line %1, above the header").arg(lines_[next].number));
        }
        for (++next; next < lines_.size(); ++next) {
            progress.count("Reading the data", next, lines_.size());
            readLine(lines_[next]);
        }
        notation_.check(separator_);
        takePoints();
        takeArrays();
        return std::move(table_);
    }

private:
    struct Column {
        QString heading;
        std::vector<double> values{};
        matrix::Notation units{};
        QString firstWord{}; ///< The first cell that is no number, with its line.
        bool hasNumbers = false;
    };

    static void note(QStringList& notes, const QString& text) {
        constexpr qsizetype mostNotes = 8;
        if (notes.size() <= mostNotes)
            notes << (notes.size() < mostNotes ? text : "…");
    }

    /// NumPy and COMSOL write their header as a comment.
    bool takeAsHeader(QStringView line) {
        static const QRegularExpression commentMark(R"(^\s*[#%]\s*(?=[\w"]))");
        const QString text = line.toString().remove(commentMark);
        for (const QChar separator : QStringView(u";\t|, ")) {
            QStringList headings;
            for (const QStringView cell : matrix::cellsOf(text, separator))
                headings << cell.toString().simplified();
            for (int axis = 0; axis < 3; ++axis)
                axes_[axis] = std::ranges::find_if(headings,
                                                   [&](const QString& heading) {
                                                       return heading.contains(coordinateHeading(axis));
                                                   }) -
                              headings.begin();
            if (std::ranges::max(axes_) == headings.size())
                continue;
            separator_ = separator;
            for (const QString& heading : headings)
                columns_.push_back({heading});
            return true;
        }
        return false;
    }

    void readLine(const matrix::Line& line) {
        if (matrix::isComment(line.text))
            return note(table_.skipped, QString("the comment on line %1").arg(line.number));
        matrix::Cells cells = matrix::cellsOf(line.text, separator_);
        while (!cells.empty() && cells.back().empty() && cells.size() > columns_.size())
            cells.pop_back();
        if (std::ranges::all_of(cells, &QStringView::isEmpty))
            return;
        const auto holdsCoordinate = [&](qsizetype column) {
            const auto reading = column < std::ssize(cells) ? matrix::readCell(cells[column]) : std::nullopt;
            return reading && std::isfinite(reading->value);
        };
        const auto coordinates = std::ranges::count_if(axes_, holdsCoordinate);
        if (coordinates == 0 && std::ranges::none_of(cells, [](QStringView cell) {
                return !cell.empty() && cell.front().isDigit();
            }))
            return readWords(line, cells);
        if (cells.size() != columns_.size())
            refuse(QString("line %1 has %2 cells, but the header has %3")
                       .arg(line.number)
                       .arg(cells.size())
                       .arg(columns_.size()));
        if (coordinates < 3)
            refuse(QString("line %1 lacks a number for x, y or z. Mend that line, or take it out")
                       .arg(line.number));
        for (std::size_t column = 0; column < cells.size(); ++column)
            readValue(cells[column], line.number, columns_[column]);
    }

    /// A line of words straight under the header gives the units.
    void readWords(const matrix::Line& line, const matrix::Cells& cells) {
        static const QRegularExpression brackets(R"(^[(\[]|[)\]]$)");
        if (!columns_.front().values.empty() || cells.size() != columns_.size())
            return note(table_.doubts, QString("Line %1 holds no point, and was skipped.").arg(line.number));
        for (std::size_t column = 0; column < cells.size(); ++column)
            if (const QString unit = cells[column].toString().remove(brackets);
                !unit.isEmpty() && unit != "-")
                columns_[column].heading += " [" + unit + ']';
    }

    void readValue(QStringView cell, qsizetype line, Column& column) {
        const std::optional<matrix::Reading> reading = matrix::readCell(cell);
        column.values.push_back(reading ? reading->value : std::nan(""));
        column.hasNumbers |= !std::isnan(column.values.back());
        if (reading) {
            notation_.see({reading->value, reading->digits}, line);
            column.units.see({reading->value, {}, reading->unit}, line);
        } else if (hasMarksBetweenThousands(cell)) {
            refuse(
                QString("\"%1\" on line %2 has marks between its thousands. Write the numbers without them")
                    .arg(cell.left(40), QString::number(line)));
        } else if (column.firstWord.isEmpty()) {
            column.firstWord = QString("\"%1\" on line %2").arg(cell.left(40), QString::number(line));
        }
    }

    void takePoints() {
        if (columns_.front().values.empty())
            refuse("it has no row of numbers under its header");
        for (int axis = 0; axis < 3; ++axis) {
            const QString& heading = columns_[axes_[axis]].heading;
            const QRegularExpressionMatch match = coordinateHeading(axis).match(heading);
            const QString unit = match.hasMatch() ? match.captured(1) + match.captured(2) : heading;
            if (unit.isEmpty())
                continue;
            if (table_.metresPerUnit.value_or(metresIn(unit)) != metresIn(unit))
                refuse("its coordinates are in different units. Convert them to one");
            table_.metresPerUnit = metresIn(unit);
        }
        const auto at = [&](int axis, std::size_t row) { return columns_[axes_[axis]].values[row]; };
        for (std::size_t row = 0; row < columns_.front().values.size(); ++row)
            table_.points.nodes.push_back({at(0, row), at(1, row), at(2, row)});
    }

    void takeArrays() {
        QStringList names;
        for (qsizetype index = 0; index < std::ssize(columns_); ++index) {
            Column& column = columns_[index];
            if (column.heading.isEmpty() && index > 0 && column.hasNumbers)
                column.heading = QString("column %1").arg(index + 1);
            if (std::ranges::count(axes_, index) > 0 || onlyCountsRows(column.heading))
                continue;
            if (column.hasNumbers && !column.firstWord.isEmpty())
                refuse(column.firstWord + " is not a number. Write one, or leave the cell empty");
            const QString& unit = column.units.unit();
            const QString name = unit.isEmpty() || column.heading.contains(unit)
                                     ? column.heading
                                     : column.heading + " [" + unit + ']';
            if (names.contains(name))
                refuse(QString("two of its columns are called \"%1\". Rename one").arg(name));
            names << name;
            if (!column.hasNumbers)
                table_.points.skipArray(name);
            else if (MeshData* array = table_.points.arrayFor(name, MeshData::Place::Nodes))
                array->values = std::move(column.values);
        }
    }

    std::vector<matrix::Line> lines_;
    QChar separator_;
    std::array<qsizetype, 3> axes_{}; ///< The columns of x, y and z.
    std::vector<Column> columns_;
    matrix::Notation notation_;
    PointTable table_;
};

} // namespace

PointTable readPointTable(const QString& csv, const Progress& progress) {
    return PointTableReader(csv).read(progress);
}

} // namespace warpfield
