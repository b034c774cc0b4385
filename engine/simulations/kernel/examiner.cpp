#include "engine/simulations/kernel/examiner.h"

#include "engine/core/devices.h"
#include "engine/core/parameters.h"
#include "engine/simulations/kernel/comparison.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/judgement.h"
#include "engine/simulations/kernel/limit.h"
#include "engine/simulations/kernel/signature.h"
#include "engine/simulations/kernel/toolchain/compiler.h"
#include "engine/simulations/kernel/toolchain/symbols.h"

#include <cmath>

namespace warpfield::workshop {
namespace {

/// Refuses outputs that even the solution itself would not match.
void checkSolutionTrial(const Trial& trial, const Case& at) {
    if (!trial.findings.faults.empty()) {
        const simt::Fault& fault = trial.findings.faults.front();
        refuse(QString("At size %1 it has a fault on line %2. %3")
                   .arg(sizeText(at.size), QString::number(fault.line), QString::fromStdString(fault.text)));
    }
    for (const Mismatch& mismatch : mismatchesOf(at, trial.arguments, trial.arguments, 0))
        refuse(QString("At size %1 it gives NaN for %2[%3].")
                   .arg(sizeText(at.size), mismatch.array, QString::number(mismatch.element)));
}

[[noreturn]] void blameSolution(const QString& reason) {
    refuse("The scene's solution is at fault, and not the code. " + reason);
}

/// A limit on the sides alone says which launches the scene is written for. In others even the solution may
/// fail.
void checkSideLimits(const QStringList& limits, const Case& at) {
    Quantities figures = at.variables();
    for (const Quantity& figure : limitedFigures(std::nullopt, {}, 0))
        for (const char* prefix : {"", "solution_"})
            figures.set({prefix + figure.name, std::nan("")});
    for (const QString& limit : limits)
        if (const LimitCheck check = checkLimit(limit, figures); !check.met && !std::isnan(check.value))
            refuse(QString("This scene needs another block or size: a block of %1x%2x%3 at size %4 misses "
                           "the limit %5.")
                       .arg(at.launch.block.x)
                       .arg(at.launch.block.y)
                       .arg(at.launch.block.z)
                       .arg(sizeText(at.size), limit));
}

} // namespace

Examiner::Examiner(const Settings& settings, Processor processor, GpuPool pool, const Progress& progress)
    : settings_(settings), processor_(processor), pool_(std::move(pool)),
      cases_(casesOf(settings, processor, progress)) {
    for (const QString& limit : own().limits)
        if (own().solution.text.isEmpty() && limit.contains("solution_", Qt::CaseInsensitive))
            refuse(QString("The limit %1 needs a solution, but the scene has none.").arg(limit));
}

bool Examiner::serves(const Settings& settings, Processor processor) const {
    Settings withSameCode = settings;
    withSameCode.as<KernelSettings>().code = own().code;
    return processor == processor_ && effectOfChange(settings_, withSameCode) < Effect::Restart;
}

KernelSource Examiner::sourceOf(const QString& code) const {
    return {code, own().entry, processor_ == Processor::Cuda ? capabilityForGpu() : usualCapability};
}

const Trial* Examiner::wanted(const Examination& examination, int number) const {
    if (number == 0 && examination.verdict.gpuTimes)
        return solutionOnGpu_ ? &*solutionOnGpu_ : nullptr;
    return solution_ && solutionTrials_[number].complete ? &solutionTrials_[number] : nullptr;
}

Examination Examiner::examine(const QString& code, const Progress& progress) {
    Examination examination{{.source = code}};
    KernelVerdict& verdict = examination.verdict;
    try {
        compile(examination, progress);
        if (!solution_ && !own().solution.text.isEmpty())
            runSolution(progress);
        verdict.valuesChecked = solution_ != nullptr;
        checkSizes(examination, progress);
        checkLimits(examination);
        checkOnGpu(examination, progress);
    } catch (const InputError& error) {
        verdict.obstacle = error.what();
        verdict.sizes.clear();
        verdict.limits.clear();
        examination.trials.clear();
    }
    judge(verdict, own().iterations > launches() ? QString(" in the first %1 launches").arg(launches()) : "");
    return examination;
}

void Examiner::compile(Examination& examination, const Progress& progress) const {
    KernelVerdict& verdict = examination.verdict;
    if (verdict.source.isEmpty())
        refuse("There is no code yet. Write a kernel, or name its file with --code.");
    examination.compilation = compileKernel(sourceOf(verdict.source), progress);
    const Compilation& compilation = *examination.compilation;
    verdict.diagnostics = compilation.diagnostics;
    if (!compilation.succeeded())
        refuse("The code does not compile.");
    verdict.ptx = QString::fromStdString(compilation.ptx);
    verdict.kernel = compilation.kernel().name;
    if (const QString misfit = misfitOf(compilation.kernel(), own().arguments); !misfit.isEmpty())
        refuse(misfit);
}

Trial Examiner::simulateCase(const Compilation& compilation, int number, const Progress& progress) const {
    const bool gpuFollows = number == 0 && processor_ == Processor::Cuda;
    return simulate(compilation, cases_[number], launches(),
                    gpuFollows ? Patience::AFewSeconds : Patience::Unlimited, progress);
}

void Examiner::runSolution(const Progress& progress) {
    KernelSource source = sourceOf(own().solution.text);
    if (!source.code.contains(bareNameOf(source.entry)))
        source.entry.clear(); // Its only kernel may have a name of its own.
    const std::shared_ptr<const Compilation> compilation = compileKernel(source, progress);
    if (!compilation->succeeded())
        blameSolution("It does not compile: " + diagnosticText(compilation->diagnostics.front(),
                                                               nameOfFile(own().solution, "solution")));
    if (const QString misfit = misfitOf(compilation->kernel(), own().arguments); !misfit.isEmpty())
        blameSolution(misfit);

    std::vector<Trial> trials;
    try {
        for (int number = 0; number < std::ssize(cases_); ++number)
            checkSolutionTrial(trials.emplace_back(simulateCase(*compilation, number, progress)),
                               cases_[number]);
    } catch (const InputError& error) {
        checkSideLimits(own().limits, cases_.front());
        blameSolution(error.what());
    }
    solution_ = compilation;
    solutionTrials_ = std::move(trials);
}

void Examiner::compare(Examination& examination, int number) const {
    SizeCheck& check = examination.verdict.sizes[number];
    const Trial& trial = examination.trials[number];
    if (const Trial* right = wanted(examination, number); right != nullptr && trial.complete) {
        const double allowance = allowanceAfter(launches(), own().allowance);
        // What the simulator found wrong stays wrong, even if a GPU happens to get it right.
        if (auto found = mismatchesOf(cases_[number], trial.arguments, right->arguments, allowance);
            !found.empty())
            check.mismatches = std::move(found);
    }
    check.failure = failureOf(check);
}

void Examiner::checkSizes(Examination& examination, const Progress& progress) const {
    for (int number = 0; number < std::ssize(cases_); ++number) {
        const Case& at = cases_[number];
        const Trial& trial =
            examination.trials.emplace_back(simulateCase(*examination.compilation, number, progress));
        SizeCheck check{.size = at.size,
                        .grid = at.launch.grid,
                        .block = at.launch.block,
                        .sharedBytes = at.launch.sharedBytes,
                        .simulated = trial.complete,
                        .findings = trial.findings,
                        .solutionCounters = solution_ ? solutionTrials_[number].counters() : std::nullopt};
        for (std::size_t place = 0; place < at.layouts.size(); ++place)
            if (at.launch.arguments[place].isArray())
                check.arrays.push_back(at.layouts[place]);
        if (!trial.complete) { // The counts of a part of a launch would pass for those of the whole.
            check.findings.counters = {};
            check.findings.lines.clear();
        }
        if (number == 0 && check.findings.faults.empty() && at.fitsSimulator())
            check.findings.faults =
                hiddenFaults(sourceOf(examination.verdict.source), *examination.compilation, at, progress);
        examination.verdict.sizes.push_back(std::move(check));
        compare(examination, number);
        if (trial.halted) // Each further size might take as long to find the same endless loop.
            return;
    }
}

void Examiner::checkLimits(Examination& examination) const {
    const int dynamicBytes = cases_.front().launch.sharedBytes;
    Quantities figures = cases_.front().variables();
    figures.merge(limitedFigures(examination.trials.front().counters(),
                                 examination.compilation->kernel().resources, dynamicBytes));
    if (solution_)
        figures.merge(
            limitedFigures(solutionTrials_.front().counters(), solution_->kernel().resources, dynamicBytes),
            "solution_");
    for (const QString& limit : own().limits)
        examination.verdict.limits.push_back(checkLimit(limit, figures));
}

void Examiner::checkOnGpu(Examination& examination, const Progress& progress) {
    KernelVerdict& verdict = examination.verdict;
    if (processor_ == Processor::Cpu) {
        verdict.gpuRemark = "The kernel ran in the simulator alone, whose time says nothing of a GPU's.";
        return;
    }
    SizeCheck& check = verdict.sizes.front();
    if (isHarmful(check.findings)) {
        verdict.gpuRemark = "The kernel was not run on the GPU, since its faults would crash or hang there.";
        return;
    }
    const Case& at = cases_.front();
    const auto borrow = [&](const Compilation& compilation) {
        return pool_.borrow(compilation.ptx, at.launchOf(compilation), progress);
    };
    try {
        if (solution_ && !solutionOnGpu_)
            solutionOnGpu_ = runOnGpu(*borrow(*solution_), launches(), progress);
        const std::shared_ptr<GpuProcess> process = borrow(*examination.compilation);
        if (!copySeconds_)
            copySeconds_ = process->timeCopy(std::max<qint64>(at.bytes() / 2, 1), progress);
        examination.trials.front() = runOnGpu(*process, launches(), progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const RunError& error) {
        if (solution_ && !solutionOnGpu_)
            blameSolution(error.what());
        verdict.gpuRemark = error.what();
        if (check.passed())
            check.failure = "The run on the GPU failed. " + verdict.gpuRemark;
        return;
    }
    const Trial& trial = examination.trials.front();
    verdict.gpuTimes = {describeProcessor(processor_, 0), trial.seconds,
                        solutionOnGpu_ ? std::optional(solutionOnGpu_->seconds) : std::nullopt,
                        copySeconds_.value_or(0)};
    if (!check.simulated)
        check.findings.printed = trial.findings.printed;
    compare(examination, 0);
}

} // namespace warpfield::workshop
