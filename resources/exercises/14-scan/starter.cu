__global__ void scan(int* sums, const int* a, int nx) {
    extern __shared__ int row[]; // Room for 2 * nx ints.

    int x = threadIdx.x;
    int i = blockIdx.x * nx + x;
    if (x < nx)
        row[x] = a[i];

    // Right, but the last thread takes nx steps.
    __syncthreads();
    if (x < nx) {
        int sum = 0;
        for (int k = 0; k <= x; ++k)
            sum += row[k];
        sums[i] = sum;
    }
}
