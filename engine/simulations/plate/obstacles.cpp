#include "engine/simulations/plate/obstacles.h"

#include "engine/simulations/plate/problem.h"

namespace warpfield {
namespace {

const QString generalPlateNoun = "a plate with an extent, materials, fluids or a duration";

} // namespace

QString plateObstacle(const Settings& settings) {
    const auto& plate = settings.as<PlateSettings>();
    const bool jacobi = plate.solver == relax::Method::Jacobi;
    const bool cooperative = settings.launch == Launch::Cooperative;
    if (!jacobi && cooperative)
        return "the cooperative kernel does only Jacobi sweeps";
    if (!jacobi && settings.mistake != Mistake::None)
        return "the broken kernels do only Jacobi sweeps";
    if (cooperative && settings.mistake == Mistake::NoGuard)
        return "the kernel without a guard is not a cooperative one";
    const bool plain = isBarePlate(plate) && std::ranges::all_of(plate.edges(), &EdgeCondition::held);
    if (!plain && settings.mistake == Mistake::NoGuard)
        return "the kernel without a guard takes only four held edges, with no source and nothing drawn";
    return {};
}

QString generalPlateObstacle(const Settings& settings, const QString& key) {
    const auto& plate = settings.as<PlateSettings>();
    QString lack;
    if (key == "stencil" && plate.stencil == relax::Stencil::NinePoint)
        lack = "balances heat over finite volumes, whose stencil has 5 points";
    else if (key == "precision" && settings.precision == Precision::Single)
        lack = "needs double precision to balance its heat";
    else if (key == "launch" && needsGpu(settings.launch))
        lack = "has no kernel for it";
    else if (key == "mistake" && settings.mistake != Mistake::None)
        lack = "has no broken kernels";
    return !lack.isEmpty() && isGeneralPlate(plate) ? generalPlateNoun + ' ' + lack : QString();
}

} // namespace warpfield
