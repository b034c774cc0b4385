#include "engine/simulations/kernel/judgement.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/formulas.h"

#include <QDir>

#include <cmath>
#include <set>

namespace warpfield::workshop {
namespace {

QString faultPhrase(simt::Fault::Kind kind) {
    using enum simt::Fault::Kind;
    switch (kind) {
    case Race: return "Two threads race";
    case OutOfBounds: return "An access is out of bounds";
    case Misaligned: return "An access is misaligned";
    case Uninitialised: return "A value is read before it is written";
    case Barrier: return "Threads do not meet at the same barrier";
    case Endless: return "The kernel never ends";
    case Assertion: return "An assertion fails";
    }
    return {};
}

QString missedLimitText(const LimitCheck& limit, bool simulated) {
    if (std::isnan(limit.value) && !simulated)
        return QString("The limit %1 cannot be checked, since this size is too large to simulate.")
            .arg(limit.text);
    return QString("The limit %1 is missed: %2 against %3.")
        .arg(limit.text, exactText(limit.value), exactText(limit.bound));
}

QString passedText(const KernelVerdict& verdict, const QString& extent) {
    const bool simulated = verdict.sizes.front().simulated;
    QStringList found{simulated ? "no fault" : "no fault as far as the simulator got"};
    if (verdict.valuesChecked)
        found << "every value right";
    if (!verdict.limits.empty())
        found << "every limit met";
    return QString("Passed%1%2: %3%4.")
        .arg(verdict.sizes.size() > 1 ? QString(" at %1 sizes").arg(verdict.sizes.size()) : "", extent,
             listText(found),
             verdict.valuesChecked ? ""
                                   : ", but the values were not checked, since the scene has no solution");
}

} // namespace

QString failureOf(const SizeCheck& check) {
    if (check.findings.faults.empty())
        return check.mismatches.empty() ? QString() : check.mismatches.front().text;
    const simt::Fault& fault = check.findings.faults.front();
    return faultPhrase(fault.kind) + (fault.line > 0 ? QString(" on line %1.").arg(fault.line) : ".");
}

void judge(KernelVerdict& verdict, const QString& extent) {
    const auto failed = std::ranges::find(verdict.sizes, false, &SizeCheck::passed);
    const auto missed = std::ranges::find(verdict.limits, false, &LimitCheck::met);
    verdict.passed =
        verdict.obstacle.isEmpty() && failed == verdict.sizes.end() && missed == verdict.limits.end();
    if (verdict.passed) {
        verdict.sentence = passedText(verdict, extent);
    } else if (!verdict.obstacle.isEmpty()) {
        verdict.sentence = verdict.obstacle.section('\n', 0, 0);
    } else if (failed == verdict.sizes.end()) {
        const SizeCheck& own = verdict.sizes.front();
        verdict.sentence =
            missedLimitText(*missed, own.simulated && (own.solutionCounters || !verdict.valuesChecked));
    } else {
        verdict.sentence =
            verdict.sizes.size() == 1
                ? failed->failure
                : QString("At size %1, %2%3")
                      .arg(sizeText(failed->size), failed->failure.left(1).toLower(), failed->failure.mid(1));
    }
}

void forEachDistinctFault(const KernelVerdict& verdict,
                          const std::function<void(const SizeCheck&, const simt::Fault&)>& use) {
    std::set<std::tuple<simt::Fault::Kind, int, std::string>> earlier;
    for (const SizeCheck& check : verdict.sizes) {
        for (const simt::Fault& fault : check.findings.faults)
            if (!earlier.contains({fault.kind, fault.line, fault.array}))
                use(check, fault);
        for (const simt::Fault& fault : check.findings.faults)
            earlier.emplace(fault.kind, fault.line, fault.array);
    }
}

QString nameOfFile(const SourceFile& file, const QString& otherwise) {
    const QString relative = QDir::current().relativeFilePath(file.path);
    return file.path.isEmpty() ? otherwise : relative.startsWith("..") ? file.path : relative;
}

QString diagnosticText(const Diagnostic& diagnostic, const QString& fileName) {
    QString place = fileName;
    for (const int number : {diagnostic.line, diagnostic.column})
        if (number > 0)
            place += ':' + QString::number(number);
    return QString("%1: %2: %3")
        .arg(place, diagnostic.severity == Diagnostic::Severity::Error ? "error" : "warning",
             diagnostic.text);
}

} // namespace warpfield::workshop
