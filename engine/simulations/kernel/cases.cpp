#include "engine/simulations/kernel/cases.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/declaration.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/settings.h"
#include "kernels/cpu/host.h"
#include "kernels/execution.h"

#include <bit>
#include <cmath>

namespace warpfield::workshop {
namespace {

constexpr qint64 mostGpuBytes = 1 << 30;
/// Of each array: as given, as the kernel and the solution leave it, and the simulator's records.
constexpr int copiesHeld = 8;

simt::Dim3 gridOf(const QString& text, Size size, simt::Dim3 block) {
    constexpr std::array mostBlocks{mostGridWidth, mostGridSide, mostGridSide};
    const QStringList formulas = gridFormulas(text.isEmpty() ? "ceil(nx/bx) x ceil(ny/by)" : text);
    std::array sides{1, 1, 1};
    for (int axis = 0; axis < formulas.size(); ++axis)
        sides[axis] =
            static_cast<int>(evaluateWhole(formulas[axis], sideVariables(size, block), 1, mostBlocks[axis]));
    return {sides[0], sides[1], sides[2]};
}

double threadsOf(const simt::KernelLaunch& launch) {
    return static_cast<double>(launch.grid.count()) * static_cast<double>(launch.block.count());
}

/// A long row is folded at a power of two, so that warps and blocks line up from row to row.
ArrayLayout layoutOf(const Declaration& declared, const Case& at) {
    const qint64 elements = declared.elements(at.variables());
    if (declared.sides.size() > 1 || (at.size.y > 1 && elements == qint64{at.size.x} * at.size.y))
        return {declared.name, elements, declared.rowLength(at.variables())};
    const auto square = static_cast<unsigned>(std::ceil(std::sqrt(elements)));
    const qint64 columns = std::min<qint64>(std::max<qint64>(std::bit_ceil(square), warpLanes), elements);
    return {declared.name, elements, static_cast<int>(columns), true};
}

/// All but the arguments' values.
Case outlineOf(const Settings& settings, Size size, const std::vector<Declaration>& declarations) {
    const auto& own = settings.as<KernelSettings>();
    Case outline{size};
    simt::KernelLaunch& launch = outline.launch;
    launch.block = blockOf(settings);
    launch.grid = naming("grid", [&] { return gridOf(own.grid, size, launch.block); });
    launch.sharedBytes = naming("shared-bytes", [&] {
        return static_cast<int>(
            evaluateWhole(own.sharedBytes, outline.variables(), 0, simt::mostSharedBytes));
    });
    for (const Declaration& declared : declarations)
        outline.layouts.push_back(naming("arguments", [&] { return layoutOf(declared, outline); }));
    return outline;
}

void checkBulk(const std::vector<Case>& cases, const std::vector<Declaration>& declarations,
               Processor processor) {
    double all = 0;
    for (const Case& each : cases) {
        const bool simulatedOnly = processor == Processor::Cpu || &each != cases.data();
        const QString where = "At size " + sizeText(each.size);
        double bytes = 0;
        double constantBytes = 0;
        for (std::size_t place = 0; place < declarations.size(); ++place)
            (declarations[place].kind == simt::Argument::Kind::ConstantMemory ? constantBytes : bytes) +=
                static_cast<double>(each.layouts[place].elements * simt::bytesOf(declarations[place].type));
        if (const double most = simulatedOnly ? mostSimulatedBytes : mostGpuBytes; bytes > most)
            refuse(
                QString("%1 the arrays take %2, which is more than the limit of %3%4. Choose a smaller size.")
                    .arg(where, bytesText(bytes), bytesText(most),
                         simulatedOnly ? " for the simulator" : ""));
        if (constantBytes > simt::mostConstantBytes)
            refuse(QString("%1 the constant arrays take %2, but a GPU has only %3 of constant memory.")
                       .arg(where, bytesText(constantBytes), bytesText(simt::mostConstantBytes)));
        if (simulatedOnly && threadsOf(each.launch) > mostSimulatedThreads)
            refuse(
                QString("%1 the grid has %2 threads, which is more than the limit of %3 for the simulator. "
                        "Choose a smaller size or grid.")
                    .arg(where, roundedText(threadsOf(each.launch)), countText(mostSimulatedThreads)));
        all += bytes;
    }
    cpu::requireMainMemory("The kernel's arrays", copiesHeld * all);
}

std::pair<int, int> swappedPair(const simt::KernelLaunch& launch, const QStringList& names) {
    const auto placeOf = [&](const QString& name) {
        const std::optional<int> place = arrayNamed(launch, name);
        if (!place)
            refuse(QString("there is no array %1 among the arguments").arg(name));
        return *place;
    };
    const std::pair places{placeOf(names.front()), placeOf(names.back())};
    const simt::Argument& one = launch.arguments[places.first];
    const simt::Argument& other = launch.arguments[places.second];
    if (one.type != other.type || one.elements() != other.elements())
        refuse(QString("%1 and %2 must have the same type and length").arg(names.front(), names.back()));
    return places;
}

} // namespace

Quantities Case::variables() const {
    return launchVariables(size, launch.block, launch.grid);
}

qint64 Case::bytes() const {
    qint64 sum = 0;
    for (const simt::Argument& argument : launch.arguments)
        sum += argument.isArray() ? std::ssize(argument.bytes) : 0;
    return sum;
}

bool Case::fitsSimulator() const {
    return bytes() <= mostSimulatedBytes && threadsOf(launch) <= mostSimulatedThreads;
}

simt::KernelLaunch Case::launchOf(const Compilation& compilation) const {
    simt::KernelLaunch whole = launch;
    whole.entry = compilation.kernel().symbol;
    whole.shapes = compilation.shapes;
    return whole;
}

std::vector<Case> casesOf(const Settings& settings, Processor processor, const Progress& progress) {
    const auto& own = settings.as<KernelSettings>();
    const std::vector<Declaration> declarations = declarationsOf(own.arguments);
    std::vector<Case> cases{outlineOf(settings, own.size, declarations)};
    for (const Size size : own.checkSizes)
        cases.push_back(outlineOf(settings, size, declarations));
    checkBulk(cases, declarations, processor);

    qint64 seed = own.seed;
    for (Case& each : cases) {
        for (const Declaration& declared : declarations)
            each.launch.arguments.push_back(
                naming("arguments", [&] { return declared.argument(each.variables(), seed, progress); }));
        if (!own.swap.empty())
            each.launch.swap = naming("swap", [&] { return swappedPair(each.launch, own.swap); });
        ++seed;
    }
    return cases;
}

simt::Dim3 blockOf(const Settings& settings) {
    return {settings.block.x, settings.block.y, settings.as<KernelSettings>().blockDepth};
}

std::optional<int> firstOfKind(const simt::KernelLaunch& launch, simt::Argument::Kind kind) {
    const auto found = std::ranges::find(launch.arguments, kind, &simt::Argument::kind);
    return found != launch.arguments.end() ? std::optional<int>(found - launch.arguments.begin())
                                           : std::nullopt;
}

std::optional<int> arrayNamed(const simt::KernelLaunch& launch, const QString& name) {
    const auto found = std::ranges::find(launch.arguments, name.toStdString(), &simt::Argument::name);
    return found != launch.arguments.end() && found->isArray()
               ? std::optional<int>(found - launch.arguments.begin())
               : std::nullopt;
}

} // namespace warpfield::workshop
