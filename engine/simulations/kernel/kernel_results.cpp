// What scripts, files and the terminal are told of a user's kernel.
#include "engine/core/checksum.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/judgement.h"
#include "engine/simulations/kernel/kernel_run.h"
#include "engine/simulations/kernel/limit.h"
#include "engine/simulations/kernel/verdict_report.h"
#include "engine/simulations/kernel/verdict_tables.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield::workshop {
namespace {

bool declaresConstant(const QString& ptx, const QString& name) {
    return ptx.contains(QRegularExpression(R"(\.const\s[^\n=]*)" + name + R"(E?\s*[\[;=])"));
}

/// "12.4.127 for sm_80". Another compiler may choose other instructions, and so give other counts.
QString compilerOf(const QString& ptx) {
    static const QRegularExpression heading(R"(release [\d.]+, V([\d.]+)[\s\S]*?\.target (\w+))");
    return heading.match(ptx).capturedTexts().mid(1).join(" for ");
}

/// As probes and files have the array, in which a folded row is one row again.
std::vector<int> unfoldedSides(const ArrayLayout& layout) {
    return layout.folded ? std::vector{static_cast<int>(layout.elements)}
                         : std::vector{layout.columns, layout.rows()};
}

} // namespace

QString KernelRun::obstacle() const {
    QString text = verdict_.obstacle;
    for (const Diagnostic& diagnostic : verdict_.diagnostics)
        if (!ran())
            text += '\n' + diagnosticText(diagnostic, nameOfFile(own().code, "code"));
    return text;
}

QString KernelRun::outcome() const {
    if (!repetition_)
        return verdict_.sentence;
    const QString change = change_ ? ", with a largest change of " + roundedText(*change_) : QString();
    return QString("%1 at %2%3. %4")
        .arg(courseEnding() == Ending::Converged ? "Converged"
             : finished()                        ? "Ended"
                                                 : "Stopped",
             position(), change, verdict_.sentence);
}

std::vector<Warning> KernelRun::warnings() const {
    std::vector<Warning> warnings;
    if (!ran())
        return warnings;
    if (!verdict_.sizes.front().simulated)
        warnings.push_back(
            {"partly-checked",
             QString("The size %1 is too large to simulate in a few seconds. It has no counters, and a fault "
                     "that only the rest of the launch would show has gone unseen. Check a smaller size too.")
                 .arg(sizeText(own().size))});
    if (const qint64 calls = verdict_.sizes.front().findings.unprinted; calls > 0)
        warnings.push_back({"text-cut-short", QString("The kernel prints more than is kept, so %1 calls of "
                                                      "printf are not shown. Let fewer threads print.")
                                                  .arg(countText(calls))});
    if (courseEnding() == Ending::IterationLimit)
        warnings.push_back(
            {"far-from-solution",
             "The launches ran out before the largest change fell to the tolerance. Raise iterations."});
    for (const simt::Argument& argument : examiner_->cases().front().launch.arguments)
        if (const QString name = QString::fromStdString(argument.name);
            argument.kind == simt::Argument::Kind::ConstantMemory && !declaresConstant(verdict_.ptx, name))
            warnings.push_back(
                {"unused-data",
                 QString("The scene has values for %1, but the code uses no __constant__ array of that name.")
                     .arg(name)});
    return warnings;
}

Quantities KernelRun::compiledFigures() const {
    if (!ran())
        return {};
    return {{"card", QString(verdict_.card->name.c_str())},
            {"registers", verdict_.resources.registers},
            {"shared_bytes", verdict_.resources.sharedBytes + verdict_.sizes.front().sharedBytes, "B"},
            {"local_bytes", verdict_.resources.localBytes, "B"},
            {"occupancy", verdict_.occupancy.fraction()},
            {"occupancy_limit", QString::fromStdString(verdict_.occupancy.limit)}};
}

qint64 KernelRun::elementOfProbe(const Probe& point) const {
    const std::optional<int> place = chosenArray(simt::Argument::Kind::Array);
    if (!place)
        refuse("The kernel has no array to probe.");
    const ArrayLayout& layout = inspectedCase().layouts[*place];
    const std::vector<int> sides = unfoldedSides(layout);
    if (point.size() != sides.size())
        refuse(QString("A probe of %1 is %2, counted from 0.")
                   .arg(layout.name, layout.folded ? "one index" : "column,row"));
    for (std::size_t axis = 0; axis < sides.size(); ++axis)
        if (point[axis] < 0 || point[axis] >= static_cast<double>(sides[axis]) ||
            point[axis] != std::floor(point[axis]))
            refuse(QString("The probe's index %1 is not a whole number from 0 to %2.")
                       .arg(exactText(point[axis]))
                       .arg(sides[axis] - 1));
    return qRound64(point.front()) + (layout.folded ? 0 : qRound64(point.back()) * layout.columns);
}

void KernelRun::checkProbe(const Probe& point) const {
    std::ignore = elementOfProbe(point);
}

Results KernelRun::results(std::span<const Probe> probes, const Progress& /*progress*/) const {
    Results results{.tables = tablesOf(verdict_)};
    results.quantities = {{"passed", verdict_.passed && finished()},
                          {"verdict", verdict_.sentence},
                          {"values_checked", verdict_.valuesChecked},
                          {"mismatches", verdict_.wrongValues()},
                          {"fault_count", qint64{std::ssize(results.tables["faults"].rows)}},
                          {"timed_on", QString(onGpu() ? "gpu" : "simulator")}};
    if (!ran())
        return results;

    const SizeCheck& check = verdict_.sizes.front();
    results.quantities.merge(compiledFigures());
    results.quantities.remove("card");
    results.quantities.merge({{"card_name", QString(verdict_.card->name.c_str())},
                              {"compiler", compilerOf(verdict_.ptx)},
                              {"blocks", qint64{check.grid.count()}},
                              {"printed", QString::fromStdString(check.findings.printed)},
                              {"unprinted", qint64{check.findings.unprinted}}});
    for (const Quantity& counter : quantitiesOf(check.findings.counters))
        results.counters.set(check.simulated ? counter : Quantity{counter.name, std::nan("")});
    if (const std::optional<GpuTimes>& times = verdict_.gpuTimes)
        results.quantities.merge({{"kernel_seconds", times->kernel, "s"},
                                  {"solution_seconds", times->solution.value_or(std::nan("")), "s"},
                                  {"copy_seconds", times->copy, "s"}});
    if (repeats()) {
        results.quantities.merge({{"launches", steps_},
                                  {"change", change_.value_or(std::nan(""))},
                                  {"converged", courseEnding() == Ending::Converged}});
        results.history = history_;
    }
    if (const std::optional<int> place = chosenArray(simt::Argument::Kind::Array))
        for (const Probe& probe : probes)
            results.probes.push_back({probe, {{"value", got(inspected(), *place)[elementOfProbe(probe)]}}});
    return results;
}

QString KernelRun::report(const Results& results) const {
    if (!ran())
        return obstacle() + '\n';
    QString text = plainReport(verdict_, nameOfFile(own().code, "code"));
    for (const ProbeResult& probe : results.probes)
        text +=
            QString("value(%1) = %2\n").arg(coordinatesText(probe.at, ", "), probe.quantities.text("value"));
    if (!onGpu())
        text += verdict_.gpuRemark + " The simulator took " + durationText(seconds_) + ".\n";
    return text + outcome() + '\n';
}

std::vector<Attachment> KernelRun::attachments() const {
    const QString name = "kernel.cu";
    return {{name, own().code.text},
            {"verdict.txt", (ran() ? plainReport(verdict_, name) + outcome() : obstacle()) + '\n'}};
}

Dataset KernelRun::dataset() const {
    const std::optional<int> place = chosenArray(simt::Argument::Kind::Array);
    if (!place)
        return {Grid{{1}, 0}, {computedArray("none", {}, [](qint64) { return std::nan(""); })}};
    const ArrayLayout& layout = inspectedCase().layouts[*place];
    const std::vector<int> sides = unfoldedSides(layout);
    return {Grid{sides, std::max(sides.front() - 1.0, 1.0)},
            {{layout.name, {}, std::bind_front(&Elements::numbers, got(inspected(), *place))}}};
}

QString KernelRun::checksum() const {
    Checksum checksum;
    const std::vector<simt::Argument>& arguments = examiner_->cases().front().launch.arguments;
    for (int place = 0; place < std::ssize(arguments); ++place)
        if (arguments[place].kind == simt::Argument::Kind::Array)
            checksum.add(got(0, place).bytes());
    return checksum.text();
}

} // namespace warpfield::workshop
