// Fails: shared_loads
__global__ void scan(int* sums, const int* a, int nx) {
    extern __shared__ int row[]; // Room for 2 * nx ints.

    int x = threadIdx.x;
    int i = blockIdx.x * nx + x;
    if (x < nx)
        row[x] = a[i];

    __syncthreads();
    if (x == 0)
        for (int k = 1; k < nx; ++k)
            row[k] += row[k - 1];
    __syncthreads();

    if (x < nx)
        sums[i] = row[x];
}
