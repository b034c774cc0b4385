#include "kernels/demos/experiment.h"

#include "kernels/cpu/host.h"
#include "kernels/error.h"

#include <algorithm>

namespace warpfield::demos {

Extent Setup::block() const {
    const Block block = execution.block;
    if (scene == Scene::TinyKernels)
        return {block.threads()};
    return {block.x, block.y, scene == Scene::NestedStruct ? blockDepth(block) : 1};
}

Extent Setup::blocks() const {
    return {divideUp(size.x, block().x), divideUp(size.y, block().y), divideUp(size.z, block().z)};
}

Extent Setup::threads() const {
    return {roundUp(size.x, block().x), roundUp(size.y, block().y), roundUp(size.z, block().z)};
}

double Setup::bytes() const {
    const std::size_t perPoint = scene == Scene::TinyKernels  ? sizeof(int)
                                 : scene == Scene::ThreeSteps ? stepsPerRound * sizeof(float)
                                                              : 2 * sizeof(double);
    return static_cast<double>(stored().count()) * static_cast<double>(perPoint);
}

std::unique_ptr<Experiment> makeExperiment(Processor processor, const Setup& setup) {
    constexpr double mostPoints = 1 << 24; // Each run is checked point by point, which must stay quick.
    if (1.0 * setup.size.x * setup.size.y * setup.size.z > mostPoints)
        throw InputError("This scene is limited to 16,777,216 points, which is 4096² or 256³.");
    constexpr int copies =
        5; // The device's, the host's, and the answers of this run and the last in doubles.
    cpu::requireMainMemory("This scene", copies * setup.bytes());
    if (processor == Processor::Cpu)
        return makeCpuExperiment(setup);
    if (setup.scene == Scene::TinyKernels)
        return makeCudaTinyKernels(setup);
    return setup.scene == Scene::ThreeSteps ? makeCudaThreeSteps(setup) : makeCudaNestedStruct(setup);
}

std::vector<float> startingFields(Extent size) {
    std::vector<float> values(stepsPerRound * size.count());
    const Fields u{values.data(), size};
    for (int field = 0; field < stepsPerRound; ++field)
        for (int j = 0; j < size.y; ++j)
            for (int i = 0; i < size.x; ++i)
                u(field, i, j) = static_cast<float>(i + j);
    return values;
}

double exactValue(const Setup& setup, int array, int i, int j, int k) {
    if (setup.scene == Scene::TinyKernels)
        return tinyValue;
    if (setup.scene == Scene::ThreeSteps)
        return i + j + stepsPerRound * setup.rounds;
    return array == 0 ? i + j + k + 3.0 : static_cast<double>(Extent{i + 1, j + 1, k + 1}.count());
}

Audit audit(const Setup& setup, const Arrays& arrays) {
    Audit found;
    const Extent stored = setup.stored();
    for (int array = 0; array < std::ssize(arrays); ++array)
        for (int k = 0; k < stored.z; ++k)
            for (int j = 0; j < stored.y; ++j)
                for (int i = 0; i < stored.x; ++i) {
                    const double value = arrays[array][stored.index(i, j, k)];
                    if (!setup.size.holds(i, j, k)) {
                        found.strayWrites += value != 0 ? 1 : 0;
                        continue;
                    }
                    const double difference = std::abs(value - exactValue(setup, array, i, j, k));
                    found.mismatches += difference != 0 ? 1 : 0;
                    found.largestDifference = std::max(found.largestDifference, difference);
                }
    return found;
}

} // namespace warpfield::demos
