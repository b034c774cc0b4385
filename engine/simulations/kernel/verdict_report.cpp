#include "engine/simulations/kernel/verdict_report.h"

#include "engine/core/frame.h"
#include "engine/core/text.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/judgement.h"
#include "engine/simulations/kernel/limit.h"

#include <QRegularExpression>

namespace warpfield::workshop {
namespace {

/// Under its title, in columns. Nothing if it has no rows.
QString laidOut(const Table& table) {
    if (table.rows.empty())
        return {};
    std::vector<QStringList> rows = table.rows;
    if (!table.headers.empty())
        rows.insert(rows.begin(), table.headers);
    std::vector<qsizetype> widths(rows.front().size());
    for (const QStringList& row : rows)
        for (int column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    QString text = table.title + '\n';
    for (const QStringList& row : rows) {
        QString line;
        for (int column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        text += "  " + line.trimmed() + '\n';
    }
    return text + '\n';
}

Table counterTable(const SizeCheck& check) {
    Table table{"Counters of one launch", {"counter", "kernel"}, {}};
    if (check.solutionCounters)
        table.headers << "solution";
    for (const simt::CounterName& counter : simt::counterNames) {
        const qint64 own = check.findings.counters.*counter.member;
        const qint64 right = check.solutionCounters.value_or(simt::Counters()).*counter.member;
        if (check.simulated && (own > 0 || right > 0))
            table.rows.push_back(
                QStringList{counter.name, countText(own), countText(right)}.first(table.headers.size()));
    }
    return table;
}

/// Only the counters that tell how well a line uses memory and its warp.
Table lineTable(const SizeCheck& check) {
    Table table{"By line", {}, {}};
    for (const auto& [line, counters] : check.findings.lines) {
        QStringList parts;
        for (const Quantity& counter : quantitiesOf(counters))
            if (counter.number() > 0 &&
                counter.name.contains(QRegularExpression("requests|sectors|conflicts|atomics|divergent")))
                parts << counter.name + ' ' + countText(std::get<qint64>(counter.value));
        if (!parts.empty())
            table.rows.push_back({QString("line %1").arg(line), parts.join(", ")});
    }
    return table;
}

Table hardwareTableOf(const KernelVerdict& verdict) {
    const lab::Occupancy& occupancy = verdict.occupancy;
    return {QString("On the %1").arg(verdict.card->name.c_str()),
            {},
            {{"registers", QString("%1 per thread").arg(verdict.resources.registers)},
             {"shared memory",
              QString("%1 bytes per block")
                  .arg(countText(verdict.resources.sharedBytes + verdict.sizes.front().sharedBytes))},
             {"occupancy", QString("%1%, limited by %2")
                               .arg(qRound(100 * occupancy.fraction()))
                               .arg(occupancy.limit.c_str())}}};
}

Table timeTable(const GpuTimes& times) {
    Table table{"One launch on " + times.gpu, {}, {{"kernel", durationText(times.kernel)}}};
    if (times.solution)
        table.rows.push_back({"solution", durationText(*times.solution)});
    table.rows.push_back({"a plain copy", durationText(times.copy)});
    return table;
}

QString printedText(const simt::Findings& findings) {
    if (findings.printed.empty())
        return {};
    QString text = "Printed\n" + QString::fromStdString(findings.printed);
    if (!text.endsWith('\n'))
        text += '\n';
    if (findings.unprinted > 0)
        text +=
            QString("The text of %1 more calls of printf was left out.\n").arg(countText(findings.unprinted));
    return text + '\n';
}

} // namespace

QString plainReport(const KernelVerdict& verdict, const QString& fileName) {
    const SizeCheck& own = verdict.sizes.front();
    const bool several = verdict.sizes.size() > 1;
    Table compiler{"From the compiler", {}, {}};
    for (const Diagnostic& diagnostic : verdict.diagnostics)
        compiler.rows.push_back({diagnosticText(diagnostic, fileName)});
    Table limits{"Limits", {}, {}};
    for (const LimitCheck& limit : verdict.limits)
        limits.rows.push_back({limit.met ? "met" : "missed", limit.text,
                               exactText(limit.value) + " against " + exactText(limit.bound)});
    Table sizes{"Sizes", {}, {}};
    Table wrong{"Wrong values", {}, {}};
    for (const SizeCheck& check : verdict.sizes) {
        if (several)
            sizes.rows.push_back({sizeText(check.size), check.passed() ? "passed" : check.failure});
        for (const Mismatch& mismatch : check.mismatches)
            if (!several || mismatch.text != check.failure)
                wrong.rows.push_back({several ? sizeText(check.size) : "", mismatch.text});
    }
    Table faults{"Faults", {}, {}};
    forEachDistinctFault(verdict, [&](const SizeCheck& check, const simt::Fault& fault) {
        faults.rows.push_back({QString("%1:%2: %3%4: %5")
                                   .arg(fileName, QString::number(fault.line), simt::kindName(fault.kind),
                                        several ? " at size " + sizeText(check.size) : "",
                                        QString::fromStdString(fault.text))});
    });
    return printedText(own.findings) + laidOut(counterTable(own)) + laidOut(lineTable(own)) +
           laidOut(hardwareTableOf(verdict)) +
           (verdict.gpuTimes ? laidOut(timeTable(*verdict.gpuTimes)) : QString()) + laidOut(compiler) +
           laidOut(limits) + laidOut(sizes) + laidOut(wrong) + laidOut(faults);
}

} // namespace warpfield::workshop
