// Fails only at an awkward size: race
__global__ void weave(float* field, const float* across,
                      const float* up, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;

    if (x < nx && y < ny)
        field[y * ny + x] = across[x] * up[y]; // Here.
}
