// The settings of a plate.
#include "engine/parameter_rows.h"
#include "engine/meanings.h"

namespace warpfield {

std::vector<Parameter> plateRows() {
    using namespace relax;
    return {
        {.key = "size",
         .label = "Mesh size",
         .value = plateSize(words("5 11 17 33 65 129 257 513 1025 2048 4096 8192 16384")),
         .help = "Grid points along each side, edges included."},
        {.key = "stencil",
         .label = "Stencil",
         .value = choice(&Settings::stencil, {{"5", Stencil::FivePoint}, {"9", Stencil::NinePoint}}),
         .group = Group::Method,
         .help = "Points in the stencil: the edge neighbours, or the corner neighbours too."},
        {.key = "iterations",
         .label = "Most sweeps",
         .value =
             whole(&Settings::iterations, 0, countless, words("1 10 100 1000 10000 100000 1000000 10000000")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .folded = true,
         .help = "Stop after this many sweeps at the latest."},
        {.key = "tolerance",
         .label = "Tolerance",
         .value =
             number(&Settings::tolerance, 0, 1e30, words("0 1e-12 1e-10 1e-8 1e-7 1e-6 1e-5 1e-4 1e-3 1e-2")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .folded = true,
         .help = "Stop once the norm that \"stop\" names is this small. 0 never stops early."},
        {.key = "stop",
         .label = "Stop on",
         .value = choice(&Settings::stop, {{"update", StopOn::Update}, {"residual", StopOn::Residual}}),
         .effect = Effect::Limit,
         .group = Group::Method,
         .folded = true,
         .help = "The norm that is held against the tolerance."},
        {.key = "report-every",
         .label = "Report every",
         .value = whole(&Settings::reportEvery, 1, 1'000'000'000, words("1 10 100 1000 10000")),
         .effect = Effect::Limit,
         .group = Group::Method,
         .folded = true,
         .help = "Sweeps from one record of the norms, and test of convergence, to the next."},
        {.key = "kernel",
         .label = "Kernel",
         .value = choice(&Settings::kernel, {{"simple", Kernel::Simple}, {"tiled", Kernel::Tiled}}),
         .effect = Effect::Tune,
         .group = Group::Method,
         .help = "One thread a point, or many sweeps for each pass over memory. Both give the same bits.",
         .meaning = kernelMeaning},
        {.key = "view",
         .label = "Show",
         .value =
             choice(&Settings::plateView,
                    {{"field", Quantity::Field}, {"update", Quantity::Update}, {"error", Quantity::Error}}),
         .effect = Effect::View,
         .group = Group::View,
         .help = "What pictures show: the field, the change that the next sweep makes, or the error."},
    };
}

} // namespace warpfield
