// Passes
__global__ void smooth(float* b, const float* a, int nx) {
    extern __shared__ float rows[];
    int x = threadIdx.x;
    if (x >= nx)
        return;
    rows[x] = a[blockIdx.x * nx + x];
    for (int step = 0; step < 3; ++step) {
        __syncthreads();
        const float* from = rows + step % 2 * nx;
        float sum = from[x] + from[x == nx - 1 ? 0 : x + 1] + from[x == 0 ? nx - 1 : x - 1];
        rows[(step + 1) % 2 * nx + x] = sum * (1.0f / 3);
    }
    b[blockIdx.x * nx + x] = rows[nx + x];
}
