// The course of a run. kernel_results.cpp has what is told of it, and kernel_display.cpp what is shown.
#include "engine/simulations/kernel/kernel_run.h"

#include "engine/simulations/kernel/comparison.h"
#include "engine/simulations/kernel/judgement.h"
#include "engine/simulations/kernel/roofline.h"
#include "engine/simulations/kernel/toolchain/compiler.h"

#include <cmath>

namespace warpfield::workshop {
namespace {

void checkViews(const KernelSettings& own, const Case& at) {
    if (!own.shownArray.isEmpty() && !arrayNamed(at.launch, own.shownArray))
        refuse(QString("Bad array: there is no array %1 among the arguments.").arg(own.shownArray));
}

} // namespace

KernelRun::KernelRun(const Start& start) : settings_(start.settings), processor_(start.processor) {
    warmUpCompiler();
    const auto* before = dynamic_cast<const KernelRun*>(start.predecessor);
    if (before != nullptr && before->examiner_->serves(settings_, processor_))
        examiner_ = before->examiner_;
    else
        examiner_ = std::make_shared<Examiner>(
            settings_, processor_, before != nullptr ? before->examiner_->pool() : GpuPool(), start.progress);
    checkViews(own(), examiner_->cases().front());

    examination_ = examiner_->examine(own().code.text, start.progress);
    verdict_ = examination_.verdict;
    const Card& card = cardNamed(own().card.toStdString());
    try {
        takeCard(card, resourcesFor(card, start.progress));
    } catch (const InputError& error) { // A refusal would cost the edit.
        butForCard_ = examination_.verdict;
        examination_.verdict.card = &card;
        examination_.verdict.obstacle = error.what();
        examination_.verdict.sizes.clear();
        judge(examination_.verdict);
    }
    setOff(start.progress);
    if (!ran() && before != nullptr && before->settings_.scene == settings_.scene)
        lastGood_ = before->sheet().kept();
}

void KernelRun::setOff(const Progress& progress) {
    begin(progress);
    if (!repetition_)
        KernelRun::advance({1});
}

void KernelRun::begin(const Progress& progress) {
    repetition_.reset();
    verdict_ = examination_.verdict;
    shared_.reset();
    steps_ = 0;
    seconds_ = 0;
    change_.reset();
    history_ = {history_.countName(), history_.curveNames()};
    if (!repeats() || !ran() || isHarmful(verdict_.sizes.front().findings) ||
        (processor_ == Processor::Cuda && !onGpu()))
        return;

    const Case& at = examiner_->cases().front();
    const auto runnerOf = [&](const Compilation& compilation, const Trial& trial) {
        return onGpu() ? gpuRunner(compilation, at, examiner_->pool(), trial.seconds, progress)
                       : simulatorRunner(compilation, at);
    };
    const Trial* right = examiner_->wanted(examination_, 0);
    // On a GPU the two take turns, or each would slow the other down.
    repetition_ =
        std::make_unique<Repetition>(at, runnerOf(*examination_.compilation, examination_.trials.front()),
                                     right != nullptr ? runnerOf(*examiner_->solution(), *right) : nullptr,
                                     onGpu() || settings_.threads == 1 ? 1 : 2);
}

void KernelRun::reset() {
    begin({});
}

lab::KernelResources KernelRun::resourcesFor(const Card& card, const Progress& progress) const {
    if (!ran() && !butForCard_)
        return {};
    const KernelSource source = examiner_->sourceOf(own().code.text);
    return card.capability == source.capability ? examination_.compilation->kernel().resources
                                                : resourcesOn(card, source, progress);
}

void KernelRun::takeCard(const Card& card, const lab::KernelResources& resources) {
    for (KernelVerdict* verdict : {&examination_.verdict, &verdict_}) {
        verdict->card = &card;
        if (!ran())
            continue;
        const SizeCheck& check = verdict->sizes.front();
        verdict->resources = resources;
        verdict->occupancy =
            lab::occupancyOn(card, resources, static_cast<int>(check.block.count()), check.sharedBytes);
        verdict->roofline = rooflineOf(*verdict);
    }
}

void KernelRun::changeCard(const Card& card) {
    const lab::KernelResources resources = resourcesFor(card, {});
    if (!butForCard_)
        return takeCard(card, resources);
    verdict_ = examination_.verdict = *std::exchange(butForCard_, std::nullopt);
    takeCard(card, resources);
    setOff({});
}

void KernelRun::adjust(const Settings& settings, Processor /*processor*/) {
    const auto& next = settings.as<KernelSettings>();
    checkViews(next, examiner_->cases().front());
    if (const Card& card = cardNamed(next.card.toStdString()); &card != verdict_.card)
        changeCard(card);
    const bool wasOver = courseEnding() != Ending::Unfinished;
    settings_ = settings;
    shared_.reset();
    if (repetition_ && !wasOver && courseEnding() != Ending::Unfinished)
        conclude();
}

Work KernelRun::advance(const Budget& limit) {
    if (!repetition_) {
        const double seconds = ran() ? examination_.trials.front().seconds : 0;
        seconds_ = steps_++ == 0 ? seconds : seconds_;
        return {1, seconds};
    }
    std::optional<double> change;
    try {
        change = repetition_->advance(settings_, limit);
    } catch (const RunError& error) {
        verdict_.gpuRemark = error.what();
        abandon("The run on the GPU failed. " + verdict_.gpuRemark);
        return {};
    }
    const Work work{static_cast<double>(repetition_->launches() - steps_),
                    repetition_->kernel().seconds() - seconds_};
    steps_ = repetition_->launches();
    seconds_ = repetition_->kernel().seconds();
    if (change) {
        change_ = change;
        history_.add({steps_, {*change}, seconds_});
    }
    if (repetition_->kernel().halted()) {
        conclude();
        examination_.trials.front().arguments = repetition_->kernel().arguments();
        abandon(verdict_.sizes.front().failure);
    } else if (repetition_->solution() != nullptr && repetition_->solution()->halted()) {
        abandon(QString("The scene's solution, and not the code, has a fault in launch %1.").arg(steps_));
    } else if (work.steps > 0 && courseEnding() != Ending::Unfinished) {
        conclude();
    }
    return work;
}

void KernelRun::conclude() {
    SizeCheck& check = verdict_.sizes.front();
    const simt::Findings findings = repetition_->kernel().findings();
    check.findings.printed = findings.printed;
    check.findings.unprinted = findings.unprinted;
    if (!findings.faults.empty())
        check.findings.faults = findings.faults;
    if (const Runner* solution = repetition_->solution()) {
        std::vector<Mismatch> found =
            mismatchesOf(examiner_->cases().front(), repetition_->kernel().arguments(), solution->arguments(),
                         allowanceAfter(steps_, own().allowance));
        if (!found.empty())
            check.mismatches = std::move(found);
    }
    check.failure = failureOf(check);
    if (check.passed() && courseEnding() == Ending::Diverged)
        check.failure = QString("The values are no longer finite after %1 launches.").arg(countText(steps_));
    judge(verdict_);
    shared_.reset();
}

void KernelRun::abandon(const QString& failure) {
    verdict_.sizes.front().failure = failure;
    judge(verdict_);
    shared_.reset();
    repetition_.reset();
    steps_ = std::max<qint64>(steps_, 1);
}

Ending KernelRun::courseEnding() const {
    if (!repetition_)
        return steps_ > 0 ? Ending::Complete : Ending::Unfinished;
    if (change_ && !std::isfinite(*change_))
        return Ending::Diverged;
    if (change_ && own().tolerance > 0 && *change_ <= own().tolerance)
        return Ending::Converged;
    if (steps_ < own().iterations)
        return Ending::Unfinished;
    return own().tolerance > 0 ? Ending::IterationLimit : Ending::Complete;
}

Ending KernelRun::ending() const {
    const Ending course = courseEnding();
    return course == Ending::Unfinished || verdict_.passed ? course : Ending::Failed;
}

double KernelRun::progress() const {
    return finished() ? 1 : static_cast<double>(steps_) / static_cast<double>(own().iterations);
}

QString KernelRun::position() const {
    return "launch " + countText(repeats() ? steps_ : std::min<qint64>(steps_, 1));
}

int KernelRun::inspected() const {
    return std::min(own().inspectedSize, std::max(static_cast<int>(verdict_.sizes.size()) - 1, 0));
}

std::optional<int> KernelRun::chosenArray(simt::Argument::Kind kind) const {
    const simt::KernelLaunch& launch = inspectedCase().launch;
    for (const std::optional<int> place : {arrayNamed(launch, own().shownArray), firstOfKind(launch, kind),
                                           firstOfKind(launch, simt::Argument::Kind::Array),
                                           firstOfKind(launch, simt::Argument::Kind::ConstArray)})
        if (place)
            return place;
    return std::nullopt;
}

Elements KernelRun::got(int number, int place) const {
    if (number == 0 && repetition_)
        return repetition_->kernel().array(place);
    if (!ran() || (number == 0 && steps_ == 0))
        return examiner_->cases()[number].launch.arguments[place];
    return examination_.trials[number].arguments[place];
}

std::optional<Elements> KernelRun::wanted(int number, int place) const {
    if (number == 0 && repetition_ && repetition_->solution() != nullptr)
        return repetition_->solution()->array(place);
    const Trial* right = examiner_->wanted(examination_, number);
    return right != nullptr ? std::optional<Elements>(right->arguments[place]) : std::nullopt;
}

} // namespace warpfield::workshop
