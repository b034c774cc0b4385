// Fails only at an awkward size: out-of-bounds
__global__ void weave(float* field, const float* across,
                      const float* up, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;

    if (y * nx + x < nx * ny)
        field[y * nx + x] = across[x] * up[y]; // Here.
}
