__global__ void weave(float* field, const float* across,
                      const float* up, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;

    // This knows only row 0. Find the thread's own row.
    if (x < nx)
        field[x] = across[x] * up[0];
}
