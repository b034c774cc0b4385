// Passes
__global__ void scan(int* sums, const int* a, int nx) {
    extern __shared__ int row[]; // Room for 2 * nx ints.

    int x = threadIdx.x;
    int i = blockIdx.x * nx + x;
    if (x < nx)
        row[x] = a[i];

    for (int reach = 1; reach < nx; reach *= 2) {
        __syncthreads();
        int k = 2 * reach * (x + 1) - 1;
        if (k < nx)
            row[k] += row[k - reach];
    }
    for (int reach = 512; reach > 0; reach /= 2) {
        __syncthreads();
        int k = 2 * reach * (x + 1) - 1 + reach;
        if (k < nx)
            row[k] += row[k - reach];
    }
    __syncthreads();

    if (x < nx)
        sums[i] = row[x];
}
