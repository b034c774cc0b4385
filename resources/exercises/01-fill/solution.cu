// Each thread writes one element.
__global__ void fill(float* a, float start, float step, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    // The last block may reach past the end of the array.
    if (i < n)
        a[i] = start + step * i;
}
