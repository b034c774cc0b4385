#include "engine/formats/json.h"

#include <cmath>

namespace warpfield {
namespace {

template <typename Held>
QJsonValue jsonOf(const Held& held) {
    if constexpr (std::is_same_v<Held, double>) {
        return std::isfinite(held) ? held : QJsonValue();
    } else if constexpr (std::is_constructible_v<QJsonValue, Held>) {
        return held;
    } else {
        QJsonArray list;
        for (const auto& item : held)
            list << jsonOf(item);
        return list;
    }
}

/// A list of objects, each with its name. A matrix is an object of objects instead, and its errors another.
void addTable(QJsonObject& object, const QString& key, const ResultTable& table) {
    if (!table.isMatrix) {
        QJsonArray rows;
        for (const ResultTable::Row& row : table.rows) {
            QJsonObject entry = toJson(row.quantities);
            if (!table.isList)
                entry["name"] = row.name;
            rows << entry;
        }
        object[key] = rows;
        return;
    }
    QJsonObject values;
    QJsonObject errors;
    for (const ResultTable::Row& row : table.rows) {
        QJsonObject rowValues;
        QJsonObject rowErrors;
        for (const Quantity& quantity : row.quantities) {
            rowValues[quantity.name] = jsonOf(quantity.number());
            rowErrors[quantity.name] = jsonOf(quantity.error.value_or(0));
        }
        values[row.name] = rowValues;
        errors[row.name] = rowErrors;
    }
    object[key] = values;
    object[key + "_error"] = errors;
}

QJsonObject unitsJson(const Quantities& quantities) {
    QJsonObject units;
    for (const Quantity& quantity : quantities.withErrorsApart())
        if (!quantity.unit.isEmpty())
            units[quantity.name] = quantity.unit;
    return units;
}

/// It is nested as the results are, except that one object stands for all the entries of a list.
QJsonObject unitsJson(const Results& results) {
    QJsonObject units = unitsJson(results.quantities);
    const auto add = [&](const QString& key, const Quantities& quantities) {
        if (const QJsonObject inner = unitsJson(quantities); !inner.isEmpty())
            units[key] = inner;
    };
    for (const auto& [key, group] : results.groups)
        add(key, group);
    add("counters", results.counters);
    add("inputs", results.inputs);
    for (const auto& [key, table] : results.tables)
        if (!table.rows.empty())
            add(key, table.rows.front().quantities);
    if (!results.probes.empty())
        add("probes", results.probes.front().quantities);
    if (results.history && !results.history->samples().empty())
        add("history", results.history->quantitiesOf(results.history->samples().front()));
    return units;
}

} // namespace

QJsonArray toJson(const std::vector<Warning>& warnings) {
    QJsonArray list;
    for (const Warning& warning : warnings)
        list << QJsonObject{{"code", warning.code}, {"text", warning.text}};
    return list;
}

QJsonObject toJson(const Quantities& quantities) {
    QJsonObject object;
    for (const Quantity& quantity : quantities.withErrorsApart())
        object[quantity.name] = std::visit([](const auto& held) { return jsonOf(held); }, quantity.value);
    return object;
}

QJsonObject toJson(const Results& results) {
    QJsonObject object = toJson(results.quantities);
    for (const auto& [key, group] : results.groups)
        object[key] = toJson(group);
    if (!results.counters.empty())
        object["counters"] = toJson(results.counters);
    for (const auto& [key, table] : results.tables)
        addTable(object, key, table);

    QJsonArray probes;
    for (const ProbeResult& probe : results.probes) {
        QJsonObject entry = toJson(probe.quantities);
        entry["at"] = jsonOf(probe.at);
        probes << entry;
    }
    object["probes"] = probes;

    object["units"] = unitsJson(results);
    object["warnings"] = toJson(results.warnings);
    object["inputs"] = toJson(results.inputs);

    if (results.history) {
        QJsonArray samples;
        for (const Sample& sample : results.history->samples())
            samples << toJson(results.history->quantitiesOf(sample));
        object["history"] = samples;
    }
    return object;
}

Quantities quantitiesFromJson(const QJsonObject& object) {
    Quantities quantities;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        if (entry->isString())
            quantities.set({entry.key(), entry->toString()});
        else if (entry->isBool())
            quantities.set({entry.key(), entry->toBool()});
        else if (entry->isDouble() || entry->isNull())
            quantities.set({entry.key(), entry->toDouble(std::nan(""))});
    }
    return quantities;
}

} // namespace warpfield
