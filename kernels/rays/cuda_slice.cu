// Paints a slice on the GPU, from where interop takes it to the screen.
#include "kernels/cuda/picture_memory.h"
#include "kernels/rays/slice.h"

namespace warpfield::rays {
namespace {

__global__ void paintSlice(const SliceSample* samples, int count, const Corners* cells,
                           const float* nodeValues, float* picture) {
    const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (index < count)
        picture[index] = samples[index].interpolate(cells, nodeValues);
}

class CudaSlicePainter final : public SlicePainter {
public:
    explicit CudaSlicePainter(const Mesh& mesh) : cells_(cuda::upload(mesh.cells, stream_)) {}

    void use(const Slice& slice) override {
        grid_ = slice.grid;
        samples_.assign(slice.samples, stream_);
    }

    void paint(std::span<const float> nodeValues, Picture& picture) override {
        constexpr int blockThreads = 256;
        nodeValues_.assign(nodeValues, stream_);
        const int count = grid_.width * grid_.height;
        paintSlice<<<divideUp(count, blockThreads), blockThreads, 0, stream_.get()>>>(
            samples_.data(), count, cells_.data(), nodeValues_.data(),
            picture.prepare<cuda::PictureMemory>(grid_.width, grid_.height));
        stream_.wait();
    }

private:
    cuda::Stream stream_;
    cuda::DeviceBuffer<Corners> cells_;
    cuda::DeviceBuffer<SliceSample> samples_;
    cuda::DeviceBuffer<float> nodeValues_;
    SliceGrid grid_;
};

} // namespace

std::unique_ptr<SlicePainter> makeCudaSlicePainter(const Mesh& mesh) {
    return std::make_unique<CudaSlicePainter>(mesh);
}

} // namespace warpfield::rays
