// What a window or a picture shows of a user's kernel.
#include "engine/core/meanings.h"
#include "engine/simulations/kernel/comparison.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/kernel_run.h"
#include "kernels/simt/simulator.h"

namespace warpfield::workshop {
namespace {

std::function<double(qint64)> shownValues(Elements elements) {
    return [elements](qint64 element) { return elements.isUnwritten(element) ? qQNaN() : elements[element]; };
}

QString shownText(Elements elements, qint64 element) {
    return elements.isUnwritten(element) ? "unwritten" : elements.text(element);
}

} // namespace

Sheet KernelRun::sheet() const {
    if (!ran()) {
        Sheet stale = lastGood_;
        stale.remark = stale.quantity.isEmpty() ? "Nothing has run yet" : "From the last code that ran";
        return stale;
    }
    using Kind = simt::Argument::Kind;
    const int number = inspected();
    const Case& at = inspectedCase();
    const KernelView view = own().view;
    std::optional<int> place = chosenArray(view == KernelView::Input ? Kind::ConstArray : Kind::Array);
    if (const auto& mismatches = verdict_.sizes[number].mismatches;
        view == KernelView::Wrong && own().shownArray.isEmpty() && !mismatches.empty())
        place = arrayNamed(at.launch, mismatches.front().array);
    if (!place)
        return {.remark = "The kernel has no array to show"};

    Sheet sheet{.layout = at.layouts[*place],
                .quantity = at.layouts[*place].name,
                .remark = number > 0 ? "At size " + sizeText(at.size) : QString()};
    if (view == KernelView::Values) {
        sheet.valueAt = shownValues(got(number, *place));
    } else if (view == KernelView::Input) {
        sheet.valueAt = shownValues(at.launch.arguments[*place]);
        sheet.quantity += " as given";
    } else if (const std::optional<Elements> right = wanted(number, *place); !right) {
        sheet.remark = "There are no values of a solution";
    } else if (view == KernelView::Solution) {
        sheet.valueAt = shownValues(*right);
        sheet.quantity += " of the solution";
    } else {
        const qint64 launches = number == 0 && repetition_ ? steps_ : examiner_->launches();
        const Comparison comparison(got(number, *place), *right, allowanceAfter(launches, own().allowance));
        sheet.valueAt = [comparison](qint64 element) { return comparison.isWrong(element) ? 1.0 : 0.0; };
        sheet.quantity = "1 where " + sheet.quantity + " is wrong";
        sheet.marksElements = true;
    }
    return sheet;
}

QString KernelRun::textUnder(QPointF cursor) const {
    const ArrayLayout& layout = sharedVerdict()->pictured;
    const std::optional<qint64> element = layout.elementAt(cursor);
    const std::optional<int> place = arrayNamed(inspectedCase().launch, layout.name);
    if (!ran() || !element || !place)
        return {};
    const QString name = elementName(layout, *element);
    if (own().view == KernelView::Input)
        return name + " is given as " + shownText(inspectedCase().launch.arguments[*place], *element);
    const std::optional<Elements> right = wanted(inspected(), *place);
    return name + " = " + shownText(got(inspected(), *place), *element) +
           (right ? "   solution: " + shownText(*right, *element) : QString());
}

SharedVerdict KernelRun::sharedVerdict() const {
    if (shared_)
        return shared_;
    auto verdict = std::make_shared<KernelVerdict>(verdict_);
    verdict->inspected = inspected();
    verdict->pictured = sheet().layout;
    if (const Case& at = inspectedCase(); ran() && at.fitsSimulator()) {
        const Compilation& compilation = *examination_.compilation;
        verdict->trace = simt::traceBlock(compilation.ptx, at.launchOf(compilation),
                                          std::min<qint64>(own().inspectedBlock, at.launch.grid.count() - 1));
    }
    return shared_ = std::move(verdict);
}

std::vector<Readout> KernelRun::readouts() const {
    qint64 faults = 0;
    for (const SizeCheck& check : verdict_.sizes)
        faults = std::max<qint64>(faults, std::ssize(check.findings.faults));
    const qint64 wrong = verdict_.wrongValues();
    const auto ifRan = [&](const QString& text) { return ran() ? text : "–"; };
    std::vector<Readout> readouts{{"Verdict",
                                   !ran()            ? "not run"
                                   : verdict_.passed ? "passed"
                                                     : "failed",
                                   "Whether there is no fault, no wrong value and no limit missed."},
                                  {"Faults", ifRan(countText(faults)), "At the size that has the most."},
                                  {"Wrong values", verdict_.valuesChecked ? ifRan(countText(wrong)) : "–",
                                   "Those that differ from the solution's, at all sizes together."}};
    if (repeats())
        readouts.insert(readouts.end(), {{"Launches", ifRan(countText(steps_)), "Since the start."},
                                         {"Largest change", change_ ? roundedText(*change_) : "–",
                                          "Of any value in one launch."}});
    else
        readouts.insert(readouts.end(), {{"Blocks", countText(launchShape().blocks), "In the grid."},
                                         {"Registers", ifRan(countText(verdict_.resources.registers)),
                                          "For each thread, on the chosen card."}});
    readouts.push_back(onGpu()
                           ? Readout{"GPU time", durationText(seconds_), "Of the kernel's launches alone."}
                           : Readout{"Simulator time", ifRan(durationText(seconds_)),
                                     "What the simulator took. It says nothing of a GPU's time."});
    return readouts;
}

void KernelRun::describe(const Viewport& viewport, Frame& frame) const {
    frame.detail = sharedVerdict();
    frame.readouts = readouts();
    frame.compiled = compiledFigures();
    if (viewport.cursor)
        frame.underCursor = textUnder(*viewport.cursor);
    if (repeats())
        frame.convergence = convergencePlot(history_.countName(), {"largest change"}, history_.outline());
}

QString KernelRun::caption() const {
    const Case& at = inspectedCase();
    return QString("%1size %2, grid %3, block %4%5")
        .arg(ran() ? verdict_.kernel + ", " : "", sizeText(at.size), sidesText(at.launch.grid),
             sidesText(at.launch.block), repeats() ? ", " + position() : "");
}

Timing KernelRun::timing(double secondsPerStep) const {
    const double seconds = repetition_ ? secondsPerStep : repeats() ? 0 : seconds_;
    const QString how = onGpu() ? describeExecution(settings_, processor_)
                                : "simulator · block " + valueText(settings_, "block");
    // Where a fault kept the kernel off the GPU, the simulator's time must not stand among the GPU's.
    const bool timed = seconds > 0 && (onGpu() || processor_ == Processor::Cpu);
    return {sizeText(own().size) + " · " + how, timed ? seconds : 0, timed ? 1 / seconds : 0, "launches/s"};
}

LaunchShape KernelRun::launchShape() const {
    const simt::KernelLaunch& launch = examiner_->cases().front().launch;
    return {.kernel = verdict_.kernel.toStdString(),
            .block = {launch.block.x, launch.block.y * launch.block.z},
            .blocks = launch.grid.count(),
            .dynamicSharedBytes = launch.sharedBytes};
}

} // namespace warpfield::workshop
