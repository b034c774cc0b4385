// The three small scenes on an emulated launch grid: a launch is a stage, and each of its blocks a task.
#include "kernels/cpu/workers.h"
#include "kernels/demos/experiment.h"

#include <algorithm>

namespace warpfield::demos {
namespace {

class Emulation : public Experiment {
public:
    [[nodiscard]] LaunchShape shape() const final {
        const Extent block = setup_.block();
        return {.kernel = function_,
                .source = "kernels/demos/threads.h",
                .block = {block.x, block.y * block.z},
                .blocks = setup_.blocks().count()};
    }

protected:
    Emulation(const Setup& setup, const char* function)
        : setup_(setup), function_(function), launcher_(setup.execution) {}

    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] int blocks() const { return static_cast<int>(setup_.blocks().count()); }

    /// Calls `thread(i, j, k)` for every thread of one block, whether or not it has a point.
    template <typename Thread>
    void runBlock(int number, const Thread& thread) const {
        const int i = number % blocks_.x * block_.x;
        const int j = number / blocks_.x % blocks_.y * block_.y;
        const int k = number / blocks_.x / blocks_.y * block_.z;
        const Extent block = block_; // A copy, which the threads' writes cannot be taken to change.
        for (int z = 0; z < block.z; ++z)
            for (int y = 0; y < block.y; ++y)
                for (int x = 0; x < block.x; ++x)
                    thread(i + x, j + y, k + z);
    }

    template <typename Thread>
    [[nodiscard]] cpu::Stage launch(const Thread& thread) const {
        return {blocks(), [this, thread](int block) { runBlock(block, Thread(thread)); }};
    }

    double repeat(int rounds, const std::vector<cpu::Stage>& round) {
        return launcher_.run(rounds, [&] {
            std::vector<cpu::Stage> stages;
            for (int turn = 0; turn < rounds; ++turn)
                stages.insert(stages.end(), round.begin(), round.end());
            return stages;
        });
    }

private:
    Setup setup_;
    Extent block_ = setup_.block();
    Extent blocks_ = setup_.blocks();
    const char* function_;
    cpu::Launcher<int> launcher_;
};

class CpuTinyKernels final : public Emulation {
public:
    explicit CpuTinyKernels(const Setup& setup)
        : Emulation(setup, "setInteger"), values_(setup.stored().count()) {}

    void clear() override { std::ranges::fill(values_, 0); }

    double run(int rounds) override {
        const Integers integers{values_.data(), setup().size.x, setup().guarded()};
        return repeat(rounds, {launch([integers](int i, int, int) { setInteger(integers, i); })});
    }

    [[nodiscard]] Arrays read() const override {
        return {std::vector<double>(values_.begin(), values_.end())};
    }

private:
    std::vector<int> values_;
};

class CpuThreeSteps final : public Emulation {
public:
    explicit CpuThreeSteps(const Setup& setup)
        : Emulation(setup, "stepPoint"), values_(startingFields(setup.size)) {}

    void clear() override { std::ranges::copy(startingFields(setup().size), values_.begin()); }

    double run(int rounds) override {
        if (setup().mistake == Mistake::BlockBarrier)
            return runFused(rounds);
        return repeat(rounds, {launch(step(0)), launch(step(1)), launch(step(2))});
    }

    [[nodiscard]] Arrays read() const override {
        return {std::vector<double>(values_.begin(), values_.begin() + setup().size.count())};
    }

private:
    struct Step {
        Fields fields;
        int number = 0;

        void operator()(int i, int j, int /*k*/) const { stepPoint(fields, number, i, j); }
    };

    Step step(int number) { return {{values_.data(), setup().size}, number}; }

    /// The blocks take turns, as a GPU is free to make them. Each keeps in step with itself, and with no
    /// other.
    double runFused(int rounds) {
        const Stopwatch watch;
        for (int block = 0; block < blocks(); ++block)
            for (int done = 0; done < stepsPerRound * rounds; ++done)
                runBlock(block, step(done % stepsPerRound));
        return watch.seconds();
    }

    std::vector<float> values_;
};

/// A second pair of arrays plays the GPU's memory. Managed memory has nowhere to go here, so it stays.
class CpuNestedStruct final : public Emulation {
public:
    explicit CpuNestedStruct(const Setup& setup)
        : Emulation(setup, "fillPoint"), host_(2, std::vector<double>(setup.stored().count())),
          device_(deep() ? host_ : Arrays()) {
        Arrays& seen = deep() ? device_ : host_;
        state_ = {seen[0].data(), seen[1].data(), setup.size, setup.stored(), setup.guarded()};
    }

    void clear() override {
        for (std::vector<double>& array : host_)
            std::ranges::fill(array, 0);
    }

    double run(int /*rounds*/) override {
        const Stopwatch watch;
        if (deep())
            copy(host_, device_);
        if (setup().memory != Memory::ShallowCopy)
            repeat(1, {launch([state = state_](int i, int j, int k) { fillPoint(state, i, j, k); })});
        if (deep())
            copy(device_, host_);
        return watch.seconds();
    }

    [[nodiscard]] Arrays read() const override { return host_; }

    [[nodiscard]] Traffic traffic() const override {
        const bool shallow = setup().memory == Memory::ShallowCopy;
        const char* place = deep()    ? "emulated GPU memory"
                            : shallow ? "host memory"
                                      : "memory that both share";
        return {(deep() ? 2 * setup().bytes() : 0) + (deep() || shallow ? sizeof(State) : 0),
                {{"qv", state_.qv, place}, {"t", state_.t, place}}};
    }

private:
    [[nodiscard]] bool deep() const { return setup().memory == Memory::DeepCopy; }

    static void copy(const Arrays& from, Arrays& to) {
        for (std::size_t array = 0; array < from.size(); ++array)
            std::ranges::copy(from[array], to[array].begin());
    }

    Arrays host_;
    Arrays device_;
    State state_;
};

} // namespace

std::unique_ptr<Experiment> makeCpuExperiment(const Setup& setup) {
    if (setup.scene == Scene::TinyKernels)
        return std::make_unique<CpuTinyKernels>(setup);
    if (setup.scene == Scene::ThreeSteps)
        return std::make_unique<CpuThreeSteps>(setup);
    return std::make_unique<CpuNestedStruct>(setup);
}

} // namespace warpfield::demos
