// Casts rays from a list of emitters, on either processor.
#pragma once

#include "kernels/execution.h"
#include "kernels/rays/enclosure.h"
#include "kernels/rays/tallies.h"

#include <memory>

namespace warpfield::rays {

/// The enclosure and the emitters must outlive the caster.
struct Task {
    const Enclosure& enclosure;
    std::span<const Emitter> emitters;
    Method method;

    Task(const Enclosure& enclosure, std::span<const Emitter> emitters, const Method& method)
        : enclosure(enclosure), emitters(emitters), method(method) {}
};

/// All that a run has gathered. It lets the run move to another processor.
struct Ledger {
    std::vector<double> tallies;
    std::vector<Mrg32k3a> states;
    std::vector<Estimate> estimates;
    std::vector<unsigned long long> sightings;
    unsigned long long lost = 0;

    /// Before the first ray.
    static Ledger blank(const Task& task, const Monitor& monitor = {});
    static double bytes(const Task& task);
};

class Caster {
public:
    virtual ~Caster() = default;

    /// Needed before the first batch.
    virtual void load(Ledger ledger) = 0;
    [[nodiscard]] virtual Ledger save() const = 0;
    virtual void retune(const Execution& execution) = 0;

    /// Returns the seconds spent, without set-up.
    virtual double cast(const Batch& batch) = 0;

    [[nodiscard]] virtual std::span<const Estimate> estimates() const = 0;
    [[nodiscard]] virtual std::vector<unsigned long long> sightings() const = 0;
    [[nodiscard]] virtual unsigned long long lost() const = 0;
};

std::unique_ptr<Caster> makeCpuCaster(const Task& task, const Execution& execution);
std::unique_ptr<Caster> makeCudaCaster(const Task& task, const Execution& execution);
std::unique_ptr<Caster> makeCaster(Processor processor, const Task& task, const Execution& execution);

/// Calls `use.operator()<Real, Random>()` with the method's choices turned into template arguments.
template <typename Use>
auto withArithmetic(const Method& method, const Use& use) {
    const bool single = method.precision == Precision::Single;
    if (method.generator == Generator::Philox)
        return single ? use.template operator()<float, Philox>() : use.template operator()<double, Philox>();
    return single ? use.template operator()<float, Mrg32k3a>() : use.template operator()<double, Mrg32k3a>();
}

} // namespace warpfield::rays
