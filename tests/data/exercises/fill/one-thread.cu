// Fails: store_requests
__global__ void fill(float* a, float start, float step, int n) {
    if (blockIdx.x == 0 && threadIdx.x == 0)
        for (int i = 0; i < n; ++i)
            a[i] = start + step * i;
}
