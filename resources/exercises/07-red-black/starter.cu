__device__ void relax(float* u, int i, int nx) {
    u[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4;
}

__global__ void redBlack(float* u, int nx, int ny) {
    // The one block strides over all the inner points.
    for (int y = 1 + threadIdx.y; y < ny - 1; y += blockDim.y)
        for (int x = 1 + threadIdx.x; x < nx - 1; x += blockDim.x)
            relax(u, y * nx + x, nx);
}
