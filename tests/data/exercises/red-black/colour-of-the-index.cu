// Fails only at an awkward size: race
__device__ void relax(float* u, int i, int nx) {
    u[i] = (u[i - 1] + u[i + 1] + u[i - nx] + u[i + nx]) / 4; // Here.
}

__global__ void redBlack(float* u, int nx, int ny) {
    int x0 = 1 + threadIdx.x;
    int y0 = 1 + threadIdx.y;

    for (int colour = 0; colour < 2; ++colour) {
        for (int y = y0; y < ny - 1; y += blockDim.y)
            for (int x = x0; x < nx - 1; x += blockDim.x)
                if ((y * nx + x) % 2 == colour)
                    relax(u, y * nx + x, nx);
        __syncthreads();
    }
}
