#pragma once

#include "kernels/cuda/handles.h"
#include "kernels/picture.h"

namespace warpfield::cuda {

/// A picture in GPU memory. It reaches the host only if someone asks, and then through pinned memory.
class PictureMemory final : public Picture::Memory {
public:
    float* resize(std::size_t samples) override {
        if (samples > device_.size()) {
            device_ = DeviceBuffer<float>(samples, stream_);
            stream_.wait();
        }
        samples_ = samples;
        copied_ = false;
        return device_.data();
    }

    std::span<const float> onHost() override {
        if (samples_ > host_.size())
            host_ = PinnedBuffer<float>(device_.size());
        const std::span<float> samples(host_.data(), samples_);
        if (!copied_)
            device_.download(samples, stream_);
        copied_ = true;
        return samples;
    }

    [[nodiscard]] const float* onGpu() const override { return device_.data(); }

private:
    Stream stream_{Stream::Priority::High};
    DeviceBuffer<float> device_;
    PinnedBuffer<float> host_;
    std::size_t samples_ = 0;
    bool copied_ = false;
};

} // namespace warpfield::cuda
