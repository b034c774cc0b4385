#include "kernels/relax/plate.h"

#include <cmath>
#include <numbers>

namespace warpfield::relax {

int Plate::pitch() const {
    // Rows start on a cache line, and an odd number of lines apart: a power of two would send every row
    // of a strip to the same cache set. A narrow plate is padded only to a whole 16-byte load.
    constexpr int line = 32;
    return nx < 8 * line ? roundUp(nx, 4) : (divideUp(nx, line) | 1) * line;
}

double Plate::solverBytes() const {
    return 2.0 * pitch() * ny * (precision == Precision::Single ? sizeof(float) : sizeof(double));
}

std::string Plate::description() const {
    return "A " + std::to_string(nx) + " x " + std::to_string(ny) + " plate in " +
           (precision == Precision::Single ? "single" : "double") + " precision";
}

Plate laplacePlate(int nx, int ny, Stencil stencil, Precision precision) {
    using std::numbers::pi;
    Plate plate{.nx = nx, .ny = ny, .stencil = stencil, .precision = precision};
    plate.left.assign(ny, 0);
    plate.right.assign(ny, 0);
    plate.bottom.assign(nx, 0);
    plate.top.assign(nx, 0);
    for (int i = 1; i < nx - 1; ++i) {
        plate.bottom[i] = std::sin(pi * i * plate.spacing());
        plate.top[i] = plate.bottom[i] * std::exp(-pi);
    }
    // sin(πx)·e^−πy meets the top edge only where that edge lies at y = 1.
    if (nx == ny) {
        plate.exactAlongX = plate.bottom;
        for (int j = 0; j < ny; ++j)
            plate.exactAlongY.push_back(std::exp(-pi * j * plate.spacing()));
    }
    return plate;
}

} // namespace warpfield::relax
