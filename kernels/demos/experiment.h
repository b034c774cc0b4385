// One of the three small scenes, set up on either processor.
#pragma once

#include "kernels/demos/choices.h"
#include "kernels/demos/threads.h"
#include "kernels/launch_shape.h"

#include <memory>
#include <vector>

namespace warpfield::demos {

enum class Scene { TinyKernels, ThreeSteps, NestedStruct };

struct Setup {
    Scene scene = Scene::TinyKernels;
    Extent size;
    int rounds = 1; ///< Launches of the tiny kernel, or turns of the loop of three steps.
    Memory memory = Memory::DeepCopy;
    Mistake mistake = Mistake::None;
    Execution execution;

    [[nodiscard]] bool guarded() const { return mistake != Mistake::NoGuard; }
    /// Whether one kernel does many rounds.
    [[nodiscard]] bool fusesRounds() const {
        return mistake == Mistake::BlockBarrier || execution.launch == Launch::Cooperative;
    }
    [[nodiscard]] int stepsOfRound() const { return scene == Scene::ThreeSteps ? stepsPerRound : 1; }
    /// Threads in a block.
    [[nodiscard]] Extent block() const;
    /// Blocks that cover the values.
    [[nodiscard]] Extent blocks() const;
    /// Threads in all those blocks.
    [[nodiscard]] Extent threads() const;
    /// Without the guard the arrays are padded to whole blocks, so that stray writes harm nothing.
    [[nodiscard]] Extent stored() const { return guarded() ? size : threads(); }
    /// Of all the arrays of the scene.
    [[nodiscard]] double bytes() const;
};

/// The arrays that hold a scene's answer, each of Setup::stored() values. Untouched padding is 0.
using Arrays = std::vector<std::vector<double>>;

struct Pointer {
    std::string name;
    const void* address = nullptr;
    std::string place; ///< The kind of memory that it points into.
};

/// What a run of nested-struct has moved, and the pointers as its kernel finds them.
struct Traffic {
    double bytes = 0;
    std::vector<Pointer> pointers;
};

class Experiment {
public:
    virtual ~Experiment() = default;

    /// Needed before each run.
    virtual void clear() = 0;
    /// Does so many of the run's rounds, and returns the seconds spent, without set-up.
    virtual double run(int rounds) = 0;

    [[nodiscard]] virtual Arrays read() const = 0;
    /// All but where the blocks lie.
    [[nodiscard]] virtual LaunchShape shape() const = 0;
    [[nodiscard]] virtual Traffic traffic() const { return {}; }
};

std::unique_ptr<Experiment> makeExperiment(Processor processor, const Setup& setup);
std::unique_ptr<Experiment> makeCpuExperiment(const Setup& setup);
std::unique_ptr<Experiment> makeCudaTinyKernels(const Setup& setup);
std::unique_ptr<Experiment> makeCudaThreeSteps(const Setup& setup);
std::unique_ptr<Experiment> makeCudaNestedStruct(const Setup& setup);

/// The three fields of three-steps before the first round.
std::vector<float> startingFields(Extent size);

/// What array number `array` must hold at a point after a whole run.
double exactValue(const Setup& setup, int array, int i, int j, int k);

/// The arrays, held against the exact answer.
struct Audit {
    std::int64_t mismatches = 0;
    std::int64_t strayWrites = 0;
    double largestDifference = 0;
};
Audit audit(const Setup& setup, const Arrays& arrays);

} // namespace warpfield::demos
