// Passes
__global__ void fill(float* a, float start, float step, int n) {
    int i = n - 1 - (int)(threadIdx.x + blockDim.x * blockIdx.x);
    if (i < 0)
        return;
    float rise = __fmul_rn(i, step);
    a[i] = rise + start;
}
