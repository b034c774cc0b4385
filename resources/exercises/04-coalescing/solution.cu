// The lanes of a warp lie along a row, and so share sectors.
__global__ void mirror(float* b, const float* a, int nx, int ny) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nx * ny)
        return;

    int x = i % nx;
    int y = i / nx;
    b[y * nx + x] = a[y * nx + (nx - 1 - x)];
}
