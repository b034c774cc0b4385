#include "engine/run/kinds.h"

#include "engine/simulations/demos/demo_types.h"
#include "engine/simulations/enclosure/enclosure_type.h"
#include "engine/simulations/kernel/kernel_type.h"
#include "engine/simulations/plate/plate_type.h"

namespace warpfield {
namespace {

std::list<SimulationType>& registry() {
    static std::list<SimulationType> types{plateType(),      enclosureType(),    tinyKernelsType(),
                                           threeStepsType(), nestedStructType(), kernelType()};
    return types;
}

} // namespace

const std::list<SimulationType>& simulationTypes() {
    return registry();
}

const SimulationType* findType(const QString& name) {
    const auto type = std::ranges::find(registry(), name, &SimulationType::name);
    return type != registry().end() ? &*type : nullptr;
}

void registerType(SimulationType type) {
    if (findType(type.name) != nullptr)
        throw RunError(QString("There is a kind of scene \"%1\" already.").arg(type.name).toStdString());
    registry().push_back(std::move(type));
}

} // namespace warpfield
