#include "kernels/cuda/interop.h"

#include "kernels/cuda/handles.h"

#include <cuda_gl_interop.h>

namespace warpfield::cuda {
namespace {

class RegisteredTexture final : public SharedTexture {
public:
    explicit RegisteredTexture(cudaGraphicsResource_t resource) : resource_(resource) {}

    void fill(const Picture& picture) override {
        cudaGraphicsResource_t resource = resource_.get();
        const std::size_t rowBytes = picture.width() * sizeof(float);
        cudaArray_t texels = nullptr;
        check(cudaGraphicsMapResources(1, &resource, stream_.get()), "mapping a texture");
        check(cudaGraphicsSubResourceGetMappedArray(&texels, resource, 0, 0), "mapping a texture");
        check(cudaMemcpy2DToArrayAsync(texels, 0, 0, picture.onGpu(), rowBytes, rowBytes, picture.height(),
                                       cudaMemcpyDeviceToDevice, stream_.get()),
              "filling a texture");
        check(cudaGraphicsUnmapResources(1, &resource, stream_.get()), "unmapping a texture");
        stream_.wait(); // The engine may reuse the picture as soon as the window takes the next.
    }

private:
    Owner<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
    Stream stream_{Stream::Priority::High}; // Overtakes the solver's queue.
};

} // namespace

std::unique_ptr<SharedTexture> shareTexture(unsigned texture) {
    cudaGraphicsResource_t resource = nullptr;
    if (cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                                    cudaGraphicsRegisterFlagsWriteDiscard) != cudaSuccess) {
        cudaGetLastError(); // Hybrid laptops and WSL end here, and CUDA itself keeps working.
        return nullptr;
    }
    return std::make_unique<RegisteredTexture>(resource);
}

} // namespace warpfield::cuda
