__global__ void fill(float* a, float start, float step, int n) {
    // Which element belongs to this thread? Is there one at all?
    int i = 0;

    a[i] = start + step * i;
}
