// Fails: race
__global__ void fill(float* a, float start, float step, int n) {
    int i = threadIdx.x;

    if (i < n)
        a[i] = start + step * i; // Here.
}
