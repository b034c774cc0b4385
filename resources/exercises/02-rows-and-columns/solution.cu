// Each thread writes the point in its own column and row.
__global__ void weave(float* field, const float* across,
                      const float* up, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;

    // Rows lie one after the other, and each is nx long.
    if (x < nx && y < ny)
        field[y * nx + x] = across[x] * up[y];
}
