// nested-struct: a struct that owns two arrays must reach a kernel, and the arrays must come back.
//
// cudaMemcpy copies the struct's bytes, and so its pointers, which still point into the host's memory. A deep
// copy also copies the arrays and redirects the pointers. With managed memory one address serves both sides.
#include "kernels/cuda/gpu.h"
#include "kernels/cuda/handles.h"
#include "kernels/demos/launch_plan.h"

#include <algorithm>

namespace warpfield::demos {
namespace {

__global__ void fillState(const State* state, Extent blocks, int firstTile) {
    const int block = firstTile + static_cast<int>(blockIdx.x);
    fillPoint(*state, static_cast<int>(block % blocks.x * blockDim.x + threadIdx.x),
              static_cast<int>(block / blocks.x % blocks.y * blockDim.y + threadIdx.y),
              static_cast<int>(block / blocks.x / blocks.y * blockDim.z + threadIdx.z));
}

/// Asks CUDA, which needs no look behind the pointer.
Pointer locate(const char* name, const void* address) {
    cudaPointerAttributes attributes{};
    cuda::check(cudaPointerGetAttributes(&attributes, address), "locating a pointer");
    return {name, address,
            attributes.type == cudaMemoryTypeDevice    ? "GPU memory"
            : attributes.type == cudaMemoryTypeManaged ? "managed memory"
                                                       : "host memory"};
}

class NestedStruct : public Experiment {
public:
    [[nodiscard]] LaunchShape shape() const final {
        return {.kernel = "fillState",
                .source = "kernels/demos/nested_struct.cu",
                .function = reinterpret_cast<const void*>(fillState),
                .block = {setup.block().x, setup.block().y * setup.block().z},
                .blocks = setup.blocks().count()};
    }

protected:
    explicit NestedStruct(const Setup& setup) : setup(setup) { cuda::load(fillState); }

    [[nodiscard]] State stateWith(double* qv, double* t) const {
        return {qv, t, setup.size, setup.stored(), setup.guarded()};
    }

    void fill(const State* state) const {
        const dim3 block(setup.block().x, setup.block().y, setup.block().z);
        for (const Part& part : partsOf(setup, cuda::card(), 1))
            fillState<<<part.tiles(), block, 0, stream.get()>>>(state, setup.blocks(), part.firstTile);
    }

    const Setup setup;
    const std::size_t count = setup.stored().count();
    const cuda::Stream stream;
};

class CopiedStruct final : public NestedStruct {
public:
    explicit CopiedStruct(const Setup& setup) : NestedStruct(setup) {}

    void clear() override {
        for (std::vector<double>& array : host_)
            std::ranges::fill(array, 0);
    }

    double run(int /*rounds*/) override {
        const Stopwatch watch;
        State state = stateWith(host_[0].data(), host_[1].data());
        if (deep()) {
            qv_.assign(host_[0], stream);
            t_.assign(host_[1], stream);
            state.qv = qv_.data();
            state.t = t_.data();
        }
        state_.assign({&state, 1}, stream);
        // After a shallow copy the kernel would fault, and that spoils the GPU until the program ends.
        if (deep()) {
            fill(state_.data());
            qv_.download(host_[0], stream);
            t_.download(host_[1], stream);
        }
        return watch.seconds();
    }

    [[nodiscard]] Arrays read() const override { return host_; }

    [[nodiscard]] Traffic traffic() const override {
        const State seen = state_.toHost(stream).front();
        return {sizeof(State) + (deep() ? 2 * setup.bytes() : 0),
                {locate("qv", seen.qv), locate("t", seen.t)}};
    }

private:
    [[nodiscard]] bool deep() const { return setup.memory == Memory::DeepCopy; }

    Arrays host_ = Arrays(2, std::vector<double>(count));
    cuda::DeviceBuffer<double> qv_{count, stream};
    cuda::DeviceBuffer<double> t_{count, stream};
    cuda::DeviceBuffer<State> state_{1, stream};
};

class ManagedStruct final : public NestedStruct {
public:
    explicit ManagedStruct(const Setup& setup) : NestedStruct(setup), state_(allocate<State>(1)) {
        *state_ = stateWith(allocate<double>(count), allocate<double>(count));
    }

    /// This also brings every page to the host, where a run starts.
    void clear() override {
        std::fill_n(state_->qv, count, 0);
        std::fill_n(state_->t, count, 0);
    }

    double run(int /*rounds*/) override {
        const State state = *state_; // On some systems the host may not touch managed memory during a kernel.
        const Stopwatch watch;
        prefetch(state, cudaMemLocationTypeDevice);
        fill(state_);
        prefetch(state, cudaMemLocationTypeHost);
        stream.wait();
        // A page that was not sent back returns only when the host misses it, which belongs in the time.
        constexpr std::size_t valuesPerPage = 4096 / sizeof(double);
        volatile double sum = 0;
        for (std::size_t at = 0; at < count; at += valuesPerPage)
            sum = sum + state.qv[at] + state.t[at];
        return watch.seconds();
    }

    [[nodiscard]] Arrays read() const override {
        return {std::vector(state_->qv, state_->qv + count), std::vector(state_->t, state_->t + count)};
    }

    [[nodiscard]] Traffic traffic() const override {
        return {sizeof(State) + 2 * setup.bytes(), {locate("qv", state_->qv), locate("t", state_->t)}};
    }

private:
    /// Where pages cannot move on demand, as under WSL, the host faults if it touches managed memory while
    /// any kernel runs. Memory that is attached to one stream minds only the kernels of that stream.
    template <typename T>
    T* allocate(std::size_t values) {
        const bool attached = !cuda::card().movesPages;
        void* memory = nullptr;
        cuda::check(cudaMallocManaged(&memory, values * sizeof(T),
                                      attached ? cudaMemAttachHost : cudaMemAttachGlobal),
                    "allocating managed memory");
        owned_.emplace_back(memory);
        if (attached) {
            cuda::check(cudaStreamAttachMemAsync(stream.get(), memory, 0, cudaMemAttachSingle),
                        "attaching managed memory");
            stream.wait();
        }
        return static_cast<T*>(memory);
    }

    void prefetch(const State& state, cudaMemLocationType to) const {
        if (setup.memory != Memory::Prefetch)
            return;
        for (const double* array : {state.qv, state.t})
            cuda::check(cudaMemPrefetchAsync(array, count * sizeof(double), {to, 0}, 0, stream.get()),
                        "prefetching managed memory");
    }

    std::vector<cuda::Owner<void*, cudaFree>> owned_;
    State* state_;
};

} // namespace

std::unique_ptr<Experiment> makeCudaNestedStruct(const Setup& setup) {
    cuda::requireGpuMemory("This scene", setup.bytes());
    if (setup.memory == Memory::DeepCopy || setup.memory == Memory::ShallowCopy)
        return std::make_unique<CopiedStruct>(setup);
    return std::make_unique<ManagedStruct>(setup);
}

} // namespace warpfield::demos
