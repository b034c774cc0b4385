// Fails: race
constexpr int TILE = 16; // The side of a block.

__global__ void multiply(float* c, const float* a, const float* b,
                         int nx, int ny, int depth) {
    __shared__ float tileA[TILE][TILE];
    __shared__ float tileB[TILE][TILE];

    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;

    float sum = 0;
    for (int k0 = 0; k0 < depth; k0 += TILE) {
        bool inA = y < ny && k0 + tx < depth;
        bool inB = x < nx && k0 + ty < depth;
        tileA[ty][tx] = inA ? a[y * depth + k0 + tx] : 0;
        tileB[ty][tx] = inB ? b[(k0 + ty) * nx + x] : 0;
        __syncthreads(); // All have written.

        for (int k = 0; k < TILE; ++k)
            sum += tileA[ty][k] * tileB[k][tx]; // Here.
    }

    if (x < nx && y < ny)
        c[y * nx + x] = sum;
}
