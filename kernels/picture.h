// A screen-sized array of values, kept on the processor that computed it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace warpfield {

/// Row 0 is the bottom row. NaN marks a sample outside the domain.
class Picture {
public:
    class Memory {
    public:
        virtual ~Memory() = default;
        virtual float* resize(std::size_t samples) = 0;
        /// The samples in host memory, copied there if need be.
        virtual std::span<const float> onHost() = 0;
        /// A device pointer, or null for host memory.
        [[nodiscard]] virtual const float* onGpu() const { return nullptr; }
    };

    class HostMemory final : public Memory {
    public:
        float* resize(std::size_t samples) override {
            samples_.resize(samples);
            return samples_.data();
        }
        std::span<const float> onHost() override { return samples_; }

    private:
        std::vector<float> samples_;
    };

    /// Makes room in the given kind of memory, reusing what the last frame left.
    template <typename Kind>
    float* prepare(int width, int height) {
        if (dynamic_cast<Kind*>(memory_.get()) == nullptr)
            memory_ = std::make_unique<Kind>();
        float* samples = memory_->resize(static_cast<std::size_t>(width) * height);
        width_ = width;
        height_ = height;
        return samples;
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool empty() const { return width_ == 0; }
    [[nodiscard]] std::span<const float> onHost() const { return memory_->onHost(); }
    [[nodiscard]] const float* onGpu() const { return memory_->onGpu(); }

private:
    std::unique_ptr<Memory> memory_ = std::make_unique<HostMemory>();
    int width_ = 0;
    int height_ = 0;
};

} // namespace warpfield
