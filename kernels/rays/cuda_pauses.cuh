// In a thick gas a single ray can outlast the time of a launch, and nobody can tell beforehand which one
// will. So such a launch has a deadline. A warp that meets it writes down its rays, and the next launch flies
// them on. They get the same bits as without a pause.
#pragma once

#include "kernels/cuda/clock.cuh"
#include "kernels/cuda/gpu.h"
#include "kernels/cuda/handles.h"
#include "kernels/rays/transport.h"

namespace warpfield::rays {

template <typename Sequence>
struct PausedLane {
    typename Sequence::State state;
    bool flying;
    bool waiting; ///< For the next launch. All lanes of a warp agree.
};

/// What a kernel needs to pause. As it stands, it never does.
template <typename Sequence>
struct Pauses {
    PausedLane<Sequence>* lanes = nullptr; ///< One a thread.
    const cuda::Nanoseconds* deadline = nullptr;
    bool* anyPaused = nullptr;
    bool resuming = false;

    /// All lanes of a warp call it, and get one answer.
    [[nodiscard]] __device__ bool timeIsUp() const {
        return lanes != nullptr && __any_sync(wholeWarp, cuda::gpuClock() > *deadline);
    }

    __device__ void pause(int thread, const Sequence& rays, bool flying) const {
        lanes[thread] = {rays.state(), flying, true};
        *anyPaused = true;
    }

    /// Returns false if the thread's warp has finished in an earlier launch.
    __device__ bool resume(int thread, Sequence& rays, bool& flying) const {
        PausedLane<Sequence>& lane = lanes[thread];
        if (!lane.waiting)
            return false;
        lane.waiting = false;
        rays.restore(lane.state);
        flying = lane.flying;
        return true;
    }
};

/// It runs just before the launch that the deadline is for.
static __global__ void setDeadline(cuda::Nanoseconds* deadline, cuda::Nanoseconds fromNow) {
    *deadline = cuda::gpuClock() + fromNow;
}

template <typename Sequence>
class PausingLauncher {
public:
    /// Enough warps to fill the GPU many times over. More would only take memory for their pauses.
    static int mostEmitters() { return 256 * cuda::card().multiprocessors; }

    PausingLauncher(int emitters, const cuda::Stream& stream)
        : stream_(stream), lanes_(std::size_t{warpLanes} * std::min(emitters, mostEmitters()), stream) {}

    /// Calls `launch(pauses)` until no ray is left in the air. Each launch pauses after so many `seconds`.
    template <typename Start>
    void finish(double seconds, const Start& launch) const {
        bool& anyPaused = *anyPaused_.data();
        Pauses<Sequence> pauses{lanes_.data(), deadline_.data(), &anyPaused};
        do {
            anyPaused = false;
            setDeadline<<<1, 1, 0, stream_.get()>>>(deadline_.data(),
                                                    static_cast<cuda::Nanoseconds>(1e9 * seconds));
            launch(pauses);
            stream_.wait();
            pauses.resuming = true;
        } while (anyPaused);
    }

private:
    const cuda::Stream& stream_;
    cuda::DeviceBuffer<PausedLane<Sequence>> lanes_;
    cuda::DeviceBuffer<cuda::Nanoseconds> deadline_{1, stream_};
    cuda::PinnedBuffer<bool> anyPaused_{1};
};

} // namespace warpfield::rays
