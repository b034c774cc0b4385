constexpr int TILE = 16; // The side of a block.

__global__ void multiply(float* c, const float* a, const float* b,
                         int nx, int ny, int depth) {
    // Take the terms from these, a tile at a time:
    // __shared__ float tileA[TILE][TILE];
    // __shared__ float tileB[TILE][TILE];

    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    if (x >= nx || y >= ny)
        return;

    float sum = 0;
    for (int k = 0; k < depth; ++k)
        sum += a[y * depth + k] * b[k * nx + x];
    c[y * nx + x] = sum;
}
