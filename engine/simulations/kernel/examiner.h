// Examines code against a scene. It holds all that does not depend on the code, such as the inputs and the
// solution's outputs, so that an edit costs only its own compilation and its own launches.
#pragma once

#include "engine/simulations/kernel/gpu_pool.h"
#include "engine/simulations/kernel/settings.h"
#include "engine/simulations/kernel/trial.h"

namespace warpfield::workshop {

struct Examination {
    KernelVerdict verdict{};
    std::shared_ptr<const Compilation> compilation{};
    /// One for each of the verdict's sizes. The first is the GPU's if the kernel ran there.
    std::vector<Trial> trials{};
};

class Examiner {
public:
    /// Refuses a scene that no code could be run in.
    Examiner(const Settings& settings, Processor processor, GpuPool pool, const Progress& progress);

    /// Whether these settings differ from its own in nothing that it holds.
    [[nodiscard]] bool serves(const Settings& settings, Processor processor) const;

    /// Whatever is wrong with the code, or with the solution, is in the verdict.
    Examination examine(const QString& code, const Progress& progress);

    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
    /// Of a scene that repeats its launch, only the first two are examined: they show whether the swap works.
    [[nodiscard]] int launches() const { return own().repeats() ? 2 : 1; }
    [[nodiscard]] KernelSource sourceOf(const QString& code) const;
    [[nodiscard]] const GpuPool& pool() const { return pool_; }

    /// Null if the scene has none, or no code has been run yet.
    [[nodiscard]] const Compilation* solution() const { return solution_.get(); }
    /// The solution's outputs for the case with this number, from the same processor as `examination` has
    /// its own. Null if they are not known.
    [[nodiscard]] const Trial* wanted(const Examination& examination, int number) const;

private:
    [[nodiscard]] const KernelSettings& own() const { return settings_.as<KernelSettings>(); }
    [[nodiscard]] Trial simulateCase(const Compilation& compilation, int number,
                                     const Progress& progress) const;

    // These refuse with the verdict's obstacle.
    void compile(Examination& examination, const Progress& progress) const;
    void runSolution(const Progress& progress);
    void checkSizes(Examination& examination, const Progress& progress) const;
    void checkOnGpu(Examination& examination, const Progress& progress);

    void checkLimits(Examination& examination) const;
    void compare(Examination& examination, int number) const;

    Settings settings_;
    Processor processor_;
    GpuPool pool_;
    std::vector<Case> cases_;

    std::shared_ptr<const Compilation> solution_;
    std::vector<Trial> solutionTrials_;
    std::optional<Trial> solutionOnGpu_;
    std::optional<double> copySeconds_;
};

} // namespace warpfield::workshop
