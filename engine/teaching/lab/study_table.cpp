#include "engine/teaching/lab/study_table.h"

#include <QBuffer>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

/// By least squares. Not a number unless there are two different x.
double slopeThrough(const QList<QPointF>& points) {
    const QPointF mean = std::reduce(points.begin(), points.end()) / static_cast<double>(points.size());
    double across = 0;
    double along = 0;
    for (const QPointF& point : points) {
        across += (point - mean).x() * (point - mean).y();
        along += (point - mean).x() * (point - mean).x();
    }
    return across / along;
}

} // namespace

void StudyTable::add(const QStringList& values, const Quantities& cells, const Quantities& appended,
                     const QString& speedKey) {
    Quantities& row = rows.emplace_back();
    row.set({"speed_key", speedKey});
    for (int axis = 0; axis < varied.size(); ++axis)
        row.set({varied[axis], values[axis]});
    for (const Quantity& cell : cells) {
        const QString column = varied.contains(cell.name) ? cell.name + "_result" : cell.name;
        row.set({column, cell.value, cell.unit});
        if (!columns.contains(column))
            columns << column;
    }
    row.merge(appended);
    appendedColumns += appended.names();
    appendedColumns.removeDuplicates();
    columns += appended.names();
    columns.removeDuplicates();
    // Scripts may count on the places of the other columns.
    for (const QString& last : QStringList{"note", "error_estimate", "warnings"} + appendedColumns)
        if (columns.removeOne(last))
            columns << last;
}

void StudyTable::fitOrders() {
    if (!columns.contains("spacing"))
        return;
    QMap<QString, QList<QPointF>> curves;
    for (const Quantities& row : rows)
        if (row.number("error") > 0)
            curves[seriesOf(row, "size")]
                << QPointF(std::log(row.number("spacing")), std::log(row.number("error")));
    for (Quantities& row : rows) {
        const QList<QPointF> curve = curves.value(seriesOf(row, "size"));
        if (curve.size() < 2 || !std::isfinite(slopeThrough(curve)))
            continue;
        row.set({"order", slopeThrough(curve)});
        if (!columns.contains("order"))
            columns.insert(columns.indexOf("error") + 1, "order");
    }
}

QString StudyTable::seriesOf(const Quantities& row, const QString& key) const {
    QStringList parts;
    for (const QString& other : varied) {
        const QString value = row.text(other);
        if (other != key) // A word speaks for itself, but a number needs its setting's name.
            parts << (value.front().isLetter() ? value : other + ' ' + value);
    }
    return parts.join(", ");
}

QString StudyTable::unitOf(const QString& column) const {
    QStringList units;
    for (const Quantities& row : rows)
        units << row.text(column + "_unit");
    units.removeAll("");
    units.removeDuplicates();
    return units.join(" or ");
}

const Quantities& StudyTable::fastest() const {
    return *std::ranges::min_element(rows, {}, [](const Quantities& row) {
        return std::pair(row.number("passed") == 0, row.number("seconds_per_step"));
    });
}

QString perStep(const SimulationType& type) {
    return "per " + type.oneStep.section(' ', 1);
}

QString originText(const QString& device, bool recorded) {
    return (recorded ? "Recorded on " : "Measured on ") + device + (recorded ? ", not on this machine" : "");
}

QString StudyTable::origin() const {
    QStringList devices;
    for (const Quantities& row : rows)
        devices << row.text("device_name");
    devices.removeDuplicates();
    return originText(devices.join(" and "), recorded);
}

void StudyTable::write(CsvWriter& csv) const {
    static const QRegularExpression number(R"(^-?\d+(\.\d+)?(e[-+]?\d+)?$)");
    csv.header(recorded ? columns + QStringList("origin") : columns);
    for (const Quantities& row : rows) {
        for (const QString& column : columns) {
            // A setting that is a number stays one, so that a spreadsheet can plot it.
            const QString text = row.text(column);
            if (row.hasNumber(column) || (varied.contains(column) && text.contains(number)))
                csv.numeral(text);
            else
                csv.word(text);
        }
        if (recorded)
            csv.word("recorded");
        csv.endRow();
    }
}

QString StudyTable::toCsv(CsvStyle style) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    CsvWriter csv(buffer, style);
    write(csv);
    return buffer.data();
}

} // namespace warpfield
