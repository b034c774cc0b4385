// CUDA-GL interop: a picture goes from the solver to the screen without leaving the GPU.
#pragma once

#include "kernels/picture.h"

#include <memory>

namespace warpfield::cuda {

/// An OpenGL texture that CUDA can write. Use and destroy it with its OpenGL context current.
class SharedTexture {
public:
    virtual ~SharedTexture() = default;
    /// Copies a picture that is on the GPU into the texture's lower left corner.
    virtual void fill(const Picture& picture) = 0;
};

/// Registers a GL_R32F texture. Returns null where OpenGL runs on another device than CUDA does.
std::unique_ptr<SharedTexture> shareTexture(unsigned texture);

} // namespace warpfield::cuda
