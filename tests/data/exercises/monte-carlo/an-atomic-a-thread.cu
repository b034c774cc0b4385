// Fails: global_atomics
struct Stream {
    unsigned long long state, increment;

    __device__ Stream(unsigned seed, unsigned number) {
        increment = 2ull * number + 1;
        state = increment + seed;
        next();
    }

    __device__ float next() {
        unsigned long long old = state;
        state = old * 6364136223846793005ull + increment;
        unsigned bits = (old >> 18 ^ old) >> 27;
        bits = __funnelshift_r(bits, bits, old >> 59);
        return (bits >> 8) / 16777216.0f;
    }
};

__device__ bool escapes(int point, int nx, int ny, Stream& stream) {
    float x = (point % nx + 0.5f) / nx - 0.5f;
    float y = (point / nx + 0.5f) / ny - 0.5f;
    float lean = stream.next();
    float turn = 2 * stream.next();
    float reach = 0.2f * sqrtf(lean / (1 - lean));
    return fabsf(fmaf(reach, cospif(turn), x)) < 0.25f &&
           fabsf(fmaf(reach, sinpif(turn), y)) < 0.25f;
}

__global__ void skylight(float* share, unsigned seed, int rays,
                         int nx, int ny) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    int point = thread / 32;
    int lane = thread % 32;
    if (point >= nx * ny)
        return;

    Stream stream(seed, thread);
    int count = 0;
    for (int ray = 0; ray < rays; ++ray)
        count += escapes(point, nx, ny, stream);

    atomicAdd(&share[point], count / (32.0f * rays));
}
