// Fails: out-of-bounds
__global__ void mirror(float* b, const float* a, int nx, int ny) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nx * ny)
        return;

    int x = i % nx;
    int y = i / nx;
    b[y * nx + x] = a[y * nx + (nx - x)]; // Here.
}
