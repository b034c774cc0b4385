// Fails: out-of-bounds
__global__ void fill(float* a, float start, float step, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    a[i] = start + step * i; // Here.
}
