#include "engine/core/results.h"

namespace warpfield {

QString endingName(Ending ending) {
    switch (ending) {
    case Ending::Unfinished: return "unfinished";
    case Ending::Complete: return "complete";
    case Ending::Converged: return "converged";
    case Ending::IterationLimit: return "iterations";
    case Ending::Stalled: return "stalled";
    case Ending::Diverged: return "diverged";
    case Ending::NoSolution: return "no-solution";
    case Ending::Failed: return "failed";
    }
    return {};
}

Quantities Results::flattened() const {
    Quantities flat;
    const auto add = [&](const Quantities& some, const QString& prefix) {
        flat.merge(some.withErrorsApart().sortedByName(), prefix);
    };
    add(quantities, {});
    flat.merge(counters);
    for (const auto& [key, table] : tables) {
        if (table.isMatrix || table.isList)
            continue;
        for (ResultTable::Row row : table.rows) {
            for (const QString& name : table.given)
                row.quantities.remove(name);
            add(row.quantities, row.name + '_');
        }
    }
    int number = 0;
    for (const ProbeResult& probe : probes)
        add(probe.quantities, QString("probe%1_").arg(++number));
    return flat;
}

Quantities Results::flattenedTrailing() const {
    Results others = *this;
    for (const QString& name : trailing) {
        for (auto& [key, table] : others.tables)
            table.given << name;
        for (ProbeResult& probe : others.probes)
            probe.quantities.remove(name);
    }
    Quantities rest = flattened();
    for (const Quantity& quantity : others.flattened())
        rest.remove(quantity.name);
    return rest;
}

Quantities Results::grouped() const {
    Quantities all;
    for (const auto& [key, group] : groups)
        all.merge(group.withErrorsApart(), key + '_');
    return all;
}

Quantities Results::answers() const {
    Quantities numbers;
    for (const Quantities& some : {grouped(), flattened()})
        for (const Quantity& quantity : some)
            if (std::holds_alternative<double>(quantity.value) || quantity.isNumber())
                numbers.set(quantity);
    numbers.remove("seconds");
    return numbers;
}

} // namespace warpfield
