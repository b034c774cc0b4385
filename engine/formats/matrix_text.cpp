#include "engine/formats/matrix_text.h"

#include "engine/core/text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace warpfield::matrix {
namespace {

constexpr std::size_t mostCells = 4097 * 4097;
constexpr double freeCell = std::numeric_limits<double>::quiet_NaN();

bool meansNoValue(QStringView cell) {
    static const QStringList words =
        QString("na n/a n.a. #n/a #na #nv <na> -nan null none nil missing free - -- – — − . ?").split(' ');
    return words.contains(cell, Qt::CaseInsensitive);
}

std::optional<double> plainNumber(QStringView text) {
    bool read = false;
    double value = text.toDouble(&read);
    if (!read)
        value = text.toString().replace(',', '.').replace(QChar(0x2212), '-').toDouble(&read);
    if (!read)
        return std::nullopt;
    return std::isnan(value) ? freeCell : value;
}

/// One spelling for each unit, or nothing. None has a prefix, which would scale the number.
QString usualUnit(QStringView text) {
    static const QRegularExpression degree(R"(degrees?|deg\.?|[°º˚\s])");
    static const QHash<QString, QString> units{
        {"", "°"},     {"c", "°C"},          {"℃", "°C"}, {"celsius", "°C"}, {"f", "°F"},
        {"℉", "°F"},   {"fahrenheit", "°F"}, {"k", "K"},  {"kelvin", "K"},   {"v", "V"},
        {"volt", "V"}, {"volts", "V"},       {"pa", "Pa"}};
    // A small k stands for thousands.
    if (text.empty() || text == u"k")
        return {};
    return units.value(text.toString().toLower().remove(degree));
}

} // namespace

void checkCellCount(std::size_t cells) {
    if (cells > mostCells)
        refuse("it has more than the limit of 4097 × 4097 cells");
}

std::vector<Line> linesOf(const QString& csv) {
    std::vector<Line> lines;
    qsizetype number = 0;
    for (QStringView line : qTokenize(csv, QChar(csv.contains('\n') ? '\n' : '\r'))) {
        ++number;
        while (line.endsWith('\r'))
            line.chop(1);
        if (line.contains('\t') || !line.trimmed().isEmpty())
            lines.push_back({number, line});
        checkCellCount(lines.size());
    }
    return lines;
}

bool isComment(QStringView line) {
    static const QRegularExpression errorValue(R"(^#(N/?A|NV|[A-Z/0]+[!?])(\W|$))",
                                               QRegularExpression::CaseInsensitiveOption);
    line = line.trimmed();
    return line.startsWith('#') && !line.left(20).toString().contains(errorValue);
}

/// Titles do not count. Commas come last, since beside any other separator they are decimal marks.
QChar separatorOf(const std::vector<Line>& lines) {
    const auto isData = [](QStringView cell) { return readCell(cell).has_value(); };
    for (const QChar separator : QStringView(u";\t|,"))
        for (const Line& line : lines)
            if (line.text.contains(separator) && std::ranges::all_of(cellsOf(line.text, separator), isData))
                return separator;
    // One row with a word in it still has cells, and the message should name the right one.
    for (const QChar separator : QStringView(u";\t|,"))
        if (lines.back().text.contains(separator))
            return separator;
    return ' ';
}

Cells cellsOf(QStringView line, QChar separator) {
    Cells cells;
    bool quoted = false;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= line.size(); ++at) {
        if (at < line.size() && line[at] == '"')
            quoted = !quoted;
        if (at < line.size() && (quoted || line[at] != separator))
            continue;
        QStringView cell = line.sliced(start, at - start).trimmed();
        start = at + 1;
        if (separator == ' ' && cell.empty())
            continue;
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = cell.sliced(1, cell.size() - 2).trimmed();
        cells.push_back(cell);
        checkCellCount(cells.size());
    }
    return cells;
}

bool isEmptyRow(const Cells& cells) {
    return std::ranges::all_of(cells, &QStringView::isEmpty);
}

std::optional<Reading> readCell(QStringView cell) {
    if (cell.empty())
        return Reading{freeCell, {}};
    if (const std::optional<double> value = plainNumber(cell))
        return Reading{*value, cell};
    if (meansNoValue(cell))
        return Reading{freeCell, {}};
    qsizetype end = cell.size();
    while (end > 0 && !cell[end - 1].isDigit())
        --end;
    const QStringView unit = cell.sliced(end).trimmed();
    if (const std::optional<double> value = plainNumber(cell.first(end)); value && isUnit(unit))
        return Reading{*value, cell.first(end), unit};
    return std::nullopt;
}

double numberIn(QStringView cell) {
    const std::optional<Reading> reading = readCell(cell);
    return reading ? reading->value : std::nan("");
}

std::vector<double> numbersIn(std::span<const QStringView> cells) {
    std::vector<double> numbers(cells.size());
    std::ranges::transform(cells, numbers.begin(), numberIn);
    return numbers;
}

bool isUnit(QStringView text) {
    return !usualUnit(text).isEmpty();
}

void Notation::see(const Reading& reading, qsizetype line) {
    if (!reading.unit.empty() && reading.unit != unit_) {
        const QString unit = usualUnit(reading.unit);
        if (!unit_.isEmpty() && unit != unit_)
            refuse(QString("line %1 has a number in %2, but one before it is in %3; convert them to one unit")
                       .arg(QString::number(line), unit, unit_));
        unit_ = unit;
    }
    static const QRegularExpression thousands(R"(^[-+−]?[1-9]\d{0,2}[,.]\d{3}$)");
    const QStringView cell = reading.digits;
    for (Mark* mark : {&comma_, &point_}) {
        if (!cell.contains(mark->sign) || (mark->certain && !mark->doubt.isEmpty()))
            continue;
        const qsizetype decimals = cell.size() - cell.indexOf(mark->sign) - 1;
        if (decimals != 3 || !thousands.match(cell.toString()).hasMatch())
            mark->certain = true;
        else if (mark->doubt.isEmpty())
            mark->doubt = QString("\"%1\" on line %2").arg(cell).arg(line);
    }
}

void Notation::check(QChar separator) const {
    const bool decimalCommas = comma_.certain || (separator == ';' && !point_.certain);
    if (!comma_.doubt.isEmpty() && !decimalCommas)
        refuse("the comma in " + comma_.doubt + " is ambiguous; leave it out, or write a decimal point");
    if (!point_.doubt.isEmpty() && !point_.certain && (comma_.certain || !comma_.doubt.isEmpty()))
        refuse("the point in " + point_.doubt +
               " is ambiguous beside decimal commas; use one mark throughout");
}

} // namespace warpfield::matrix
