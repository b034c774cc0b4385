#include "engine/simulations/kernel/verdict_tables.h"

#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/judgement.h"
#include "engine/simulations/kernel/limit.h"

namespace warpfield::workshop {
namespace {

Quantities faultQuantities(const SizeCheck& check, const simt::Fault& fault) {
    Quantities found{{"kind", QString(simt::kindName(fault.kind))},
                     {"line", fault.line},
                     {"text", QString::fromStdString(fault.text)},
                     {"size", sizeText(check.size)},
                     {"times", qint64{fault.times}}};
    if (!fault.array.empty())
        found.merge({{"array", QString::fromStdString(fault.array)},
                     {"element", qint64{fault.element}},
                     {"shared", fault.inSharedMemory}});
    if (fault.otherLine > 0)
        found.set({"other_line", fault.otherLine});
    const auto numbers = [](simt::Dim3 place) {
        return std::vector<double>{1.0 * place.x, 1.0 * place.y, 1.0 * place.z};
    };
    for (std::size_t which = 0; which < std::min<std::size_t>(fault.threads.size(), 2); ++which)
        found.merge({{"block", numbers(fault.threads[which].block)},
                     {"thread", numbers(fault.threads[which].thread)}},
                    which == 0 ? "" : "other_");
    return found;
}

} // namespace

std::map<QString, ResultTable> tablesOf(const KernelVerdict& verdict) {
    std::map<QString, ResultTable> tables;
    for (const char* key : {"faults", "wrong_values", "sizes", "limits", "lines", "diagnostics"})
        tables[key].isList = true;
    const auto add = [&](const char* key, const Quantities& row) { tables[key].rows.push_back({{}, row}); };

    forEachDistinctFault(verdict, [&](const SizeCheck& check, const simt::Fault& fault) {
        add("faults", faultQuantities(check, fault));
    });
    for (const SizeCheck& check : verdict.sizes) {
        add("sizes", {{"size", sizeText(check.size)},
                      {"grid", sidesText(check.grid)},
                      {"simulated", check.simulated},
                      {"passed", check.passed()},
                      {"text", check.failure}});
        for (const Mismatch& wrong : check.mismatches)
            add("wrong_values", {{"size", sizeText(check.size)},
                                 {"array", wrong.array},
                                 {"count", wrong.count},
                                 {"element", wrong.element},
                                 {"got", wrong.got},
                                 {"wanted", wrong.wanted},
                                 {"text", wrong.text}});
    }
    for (const LimitCheck& limit : verdict.limits)
        add("limits",
            {{"limit", limit.text}, {"value", limit.value}, {"bound", limit.bound}, {"met", limit.met}});
    for (const Diagnostic& diagnostic : verdict.diagnostics)
        add("diagnostics",
            {{"line", diagnostic.line}, {"column", diagnostic.column}, {"text", diagnostic.text}});
    if (!verdict.sizes.empty())
        for (const auto& [line, counters] : verdict.sizes.front().findings.lines) {
            Quantities row = quantitiesOf(counters);
            row.set({"line", line});
            add("lines", row);
        }
    return tables;
}

} // namespace warpfield::workshop
