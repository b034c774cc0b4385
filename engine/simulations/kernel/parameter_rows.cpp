#include "engine/simulations/kernel/parameter_rows.h"

#include "engine/simulations/kernel/bindings.h"
#include "engine/simulations/kernel/declaration.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/limit.h"
#include "engine/simulations/kernel/settings.h"

namespace warpfield::workshop {
namespace {

std::vector<Parameter> launchRows() {
    const auto checkGrid = [](const QString& text) {
        for (const QString& formula : gridFormulas(text))
            evaluate(formula, sideVariables());
    };
    return {
        {.key = "code",
         .label = "Code",
         .value = sourceFile(&KernelSettings::code),
         .help = "The CUDA file that is tried. A scene may also hold the text itself.",
         .isWork = true},
        {.key = "entry",
         .label = "Kernel",
         .value = checkedText(&KernelSettings::entry, "NAME", {}),
         .folded = true,
         .help = "The kernel to launch, if the file has several."},
        {.key = "size",
         .label = "Size",
         .value = kernelSize(),
         .help =
             "nx and ny of the formulas. With one number, a row stays a row and a plane becomes a square."},
        {.key = "grid",
         .label = "Grid",
         .value = checkedText(&KernelSettings::grid, "F[xF[xF]]|auto", "auto", checkGrid),
         .folded = true,
         .help = "Blocks along each side, as formulas in nx, ny, bx, by and bz. auto covers the size."},
        {.key = "shared-bytes",
         .label = "Shared bytes",
         .value = checkedText(&KernelSettings::sharedBytes, "F", {},
                              [](const QString& text) { evaluate(text, launchVariables()); }),
         .folded = true,
         .help = "The dynamic shared memory of a block, as a formula."},
        {.key = "arguments",
         .label = "Arguments",
         .value = checkedList(&KernelSettings::arguments, "DECLARATION", ';', declarationsOf),
         .folded = true,
         .help = "One of the kernel's arguments, as in \"const float a[nx*ny] = random(0, 1)\" or \"int n = "
                 "nx\". May be repeated."},
        {.key = "seed",
         .label = "Seed",
         .value = whole(&KernelSettings::seed, 0, 1'000'000'000, words("0 1 2 3 4 5 6 7 8 9 10")),
         .folded = true,
         .help = "Chooses the values of random in the arguments."}};
}

std::vector<Parameter> checkRows() {
    const auto checkLimits = [](const QStringList& limits) {
        std::ranges::for_each(limits, checkSpellingOfLimit);
    };
    const QChar recordSeparator(0x1E); // A hint may hold any punctuation.
    return {{.key = "solution",
             .label = "Solution",
             .value = sourceFile(&KernelSettings::solution),
             .help = "The CUDA file that gives the right values, or none. Without one they are not checked."},
            {.key = "check-sizes",
             .label = "Further sizes",
             .value = sizeList(),
             .help = "A further size at which faults and values are checked. May be repeated."},
            {.key = "allowance",
             .label = "Allowance",
             .value = withoutEditor(number(&KernelSettings::allowance, 0, 1, {})),
             .help = "How far a floating value may be from the solution's, as a share of its magnitude and "
                     "the array's mean."},
            {.key = "limits",
             .label = "Limits",
             .value = withoutEditor(checkedList(&KernelSettings::limits, "COMPARISON", ';', checkLimits)),
             .help = "What the counters must meet, as in \"bank_conflicts == 0\". May be repeated."},
            {.key = "task",
             .label = "Task",
             .value = withoutEditor(checkedText(&KernelSettings::task, "TEXT", {})),
             .effect = Effect::View,
             .help = "What the student is to do, in Markdown."},
            {.key = "hints",
             .label = "Hints",
             .value = withoutEditor(checkedList(&KernelSettings::hints, "TEXT", recordSeparator)),
             .effect = Effect::View,
             .help = "A hint for the task. May be repeated."}};
}

std::vector<Parameter> repetitionRows() {
    return {{.key = "iterations",
             .label = "Launch limit",
             .value = whole(&KernelSettings::iterations, 1, countless,
                            words("1 2 10 100 1000 10000 100000 1000000")),
             .group = Group::Method,
             .folded = true,
             .help = "How often the kernel is launched, unless the tolerance is met first."},
            {.key = "swap",
             .label = "Swap",
             .value = swapPair(),
             .group = Group::Method,
             .folded = true,
             .help = "Two arrays that trade their contents between launches.",
             .matters = repeatsLaunch},
            {.key = "tolerance",
             .label = "Tolerance",
             .value = number(&KernelSettings::tolerance, 0, 1e30,
                             words("0 1e-12 1e-10 1e-8 1e-7 1e-6 1e-5 1e-4 1e-3 1e-2")),
             .effect = Effect::Limit,
             .group = Group::Method,
             .folded = true,
             .help = "The launches stop once no value changes by more than this. 0 never stops them.",
             .matters = repeatsLaunch},
            {.key = "report-every",
             .label = "Report every",
             .value = whole(&KernelSettings::reportEvery, 1, 1'000'000'000, words("1 10 100 1000 10000")),
             .effect = Effect::Limit,
             .group = Group::Method,
             .folded = true,
             .help = "Launches from one measurement of the largest change to the next.",
             .matters = repeatsLaunch}};
}

std::vector<Parameter> kernelViewRows() {
    return {
        {.key = "view",
         .label = "Show",
         .value = choice(&KernelSettings::view, {{"values", KernelView::Values},
                                                 {"wrong", KernelView::Wrong},
                                                 {"solution", KernelView::Solution},
                                                 {"input", KernelView::Input}}),
         .effect = Effect::View,
         .group = Group::View,
         .help = "What pictures show: the kernel's values, where they are wrong, the solution's values, or "
                 "the input."},
        {.key = "array",
         .label = "Array",
         .value = withoutEditor(checkedText(&KernelSettings::shownArray, "NAME", {})),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The array of pictures, files and probes, if not the first that the kernel may write.",
         .saved = never},
        {.key = "card",
         .label = "Card",
         .value = withoutEditor(cardChoice()),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The card for which registers, occupancy and the roofline are given. It need not be there."},
        {.key = "inspect-size",
         .label = "Inspected size",
         .value = withoutEditor(whole(&KernelSettings::inspectedSize, 0, mostCheckSizes, {})),
         .effect = Effect::View,
         .group = Group::View,
         .help = "Which size pictures, files and probes show: 0 is the scene's own, and 1 the first of the "
                 "check-sizes.",
         .saved = never},
        {.key = "inspect-block",
         .label = "Inspected block",
         .value = withoutEditor(whole(&KernelSettings::inspectedBlock, 0, countless, {})),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The number of the block whose accesses and shared memory the window shows.",
         .saved = never}};
}

} // namespace

std::vector<Parameter> kernelRows() {
    std::vector<Parameter> rows;
    for (const auto part : {launchRows, checkRows, repetitionRows, kernelViewRows})
        std::ranges::move(part(), std::back_inserter(rows));
    return rows;
}

bool repeatsLaunch(const Settings& settings) {
    return settings.as<KernelSettings>().repeats();
}

} // namespace warpfield::workshop
