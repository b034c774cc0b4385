// Fails: race
__global__ void smooth(float* b, const float* a, int nx) {
    extern __shared__ float row[]; // Room for 2 * nx floats.

    int x = threadIdx.x;
    int i = blockIdx.x * nx + x;
    int left = (x + nx - 1) % nx;
    int right = (x + 1) % nx;

    if (x < nx)
        row[x] = a[i];

    for (int step = 0; step < 3; ++step) {
        __syncthreads();
        if (x < nx)
            row[x] = (row[left] + row[x] + row[right]) / 3; // Here.
    }

    if (x < nx)
        b[i] = row[x];
}
