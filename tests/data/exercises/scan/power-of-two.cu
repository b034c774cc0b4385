// Fails only at an awkward size: wrong values
__global__ void scan(int* sums, const int* a, int nx) {
    extern __shared__ int row[]; // Room for 2 * nx ints.

    int x = threadIdx.x;
    int i = blockIdx.x * nx + x;
    if (x < nx)
        row[x] = a[i];

    for (int reach = 1; reach <= nx / 2; reach *= 2) {
        bool adds = x >= reach && x < nx;
        __syncthreads(); // All have written.
        int before = adds ? row[x - reach] : 0;
        __syncthreads(); // All have read.
        if (adds)
            row[x] += before;
    }

    if (x < nx)
        sums[i] = row[x];
}
