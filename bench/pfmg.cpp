// Gives hypre's PFMG the laplace plate, for `warpfield bench solve`. Each MPI rank takes a band of rows.
//
//     warpfield-pfmg NX NY STENCIL TOLERANCE
//
// It tries several of PFMG's settings, and prints a line for each:
// set-up seconds, solve seconds, cycles, largest distance from sin(πx)·e^−πy, name.
#include <HYPRE_struct_ls.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

namespace {

using std::numbers::pi;
using Offset = std::array<HYPRE_Int, 2>;

struct Choice {
    const char* name;
    int relaxation; ///< 1 is weighted Jacobi; 2 is red-black, which needs five points on every level.
    int sweeps;
    bool conjugateGradients;
};

class LaplaceSystem {
public:
    LaplaceSystem(int nx, int ny, int stencilPoints) : nx_(nx), ny_(ny), points_(stencilPoints) {
        int rank = 0;
        int ranks = 1;
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks);
        low_ = {1, 1 + (ny - 2) * rank / ranks};
        high_ = {nx - 2, (ny - 2) * (rank + 1) / ranks};
        HYPRE_StructGridCreate(MPI_COMM_WORLD, 2, &grid_);
        HYPRE_StructGridSetExtents(grid_, low_.data(), high_.data());
        HYPRE_StructGridAssemble(grid_);

        // Symmetric storage holds the centre and half of the neighbours, and spares hypre half its traffic.
        HYPRE_StructStencilCreate(2, stored(), &stencil_);
        for (int entry = 0; entry < stored(); ++entry)
            HYPRE_StructStencilSetElement(stencil_, entry, Offset(offsets[entry]).data());
        HYPRE_StructMatrixCreate(MPI_COMM_WORLD, grid_, stencil_, &matrix_);
        HYPRE_StructMatrixSetSymmetric(matrix_, 1);
        HYPRE_StructMatrixInitialize(matrix_);
        for (HYPRE_StructVector* vector : {&load_, &field_}) {
            HYPRE_StructVectorCreate(MPI_COMM_WORLD, grid_, vector);
            HYPRE_StructVectorInitialize(*vector);
        }
        for (int j = low_[1]; j <= high_[1]; ++j)
            fillRow(j);
        HYPRE_StructMatrixAssemble(matrix_);
        HYPRE_StructVectorAssemble(load_);
        HYPRE_StructVectorAssemble(field_);
    }

    /// Returns the line to print.
    std::string solve(const Choice& choice, double tolerance) {
        HYPRE_StructVectorSetConstantValues(field_, 0);
        HYPRE_StructSolver pfmg = nullptr;
        HYPRE_StructPFMGCreate(MPI_COMM_WORLD, &pfmg);
        HYPRE_StructPFMGSetRelaxType(pfmg, choice.relaxation);
        HYPRE_StructPFMGSetRAPType(pfmg, choice.relaxation == 2 ? 1 : 0);
        HYPRE_StructPFMGSetNumPreRelax(pfmg, choice.sweeps);
        HYPRE_StructPFMGSetNumPostRelax(pfmg, choice.sweeps);
        HYPRE_StructPFMGSetZeroGuess(pfmg);
        HYPRE_StructPFMGSetTol(pfmg, choice.conjugateGradients ? 0 : tolerance);
        HYPRE_StructPFMGSetMaxIter(pfmg, choice.conjugateGradients ? 1 : 200);
        HYPRE_StructSolver pcg = nullptr;
        HYPRE_StructPCGCreate(MPI_COMM_WORLD, &pcg);
        HYPRE_StructPCGSetTol(pcg, tolerance);
        HYPRE_StructPCGSetTwoNorm(pcg, 1);
        HYPRE_StructPCGSetPrecond(pcg, HYPRE_StructPFMGSolve, HYPRE_StructPFMGSetup, pfmg);

        const bool outer = choice.conjugateGradients;
        const auto timed = [&](auto* step) {
            MPI_Barrier(MPI_COMM_WORLD);
            const double start = MPI_Wtime();
            step(outer ? pcg : pfmg, matrix_, load_, field_);
            MPI_Barrier(MPI_COMM_WORLD);
            return std::to_string(MPI_Wtime() - start) + ' ';
        };
        std::string line = timed(outer ? HYPRE_StructPCGSetup : HYPRE_StructPFMGSetup);
        line += timed(outer ? HYPRE_StructPCGSolve : HYPRE_StructPFMGSolve);
        HYPRE_Int cycles = 0;
        (outer ? HYPRE_StructPCGGetNumIterations : HYPRE_StructPFMGGetNumIterations)(outer ? pcg : pfmg,
                                                                                     &cycles);
        HYPRE_StructPCGDestroy(pcg);
        HYPRE_StructPFMGDestroy(pfmg);
        std::ostringstream rest;
        rest << cycles << ' ' << error() << ' ' << choice.name << '\n';
        return line + rest.str();
    }

private:
    static constexpr std::array<Offset, 5> offsets{{{0, 0}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}};

    [[nodiscard]] int stored() const { return (points_ + 1) / 2; }
    [[nodiscard]] bool inner(int i, int j) const { return i > 0 && j > 0 && i < nx_ - 1 && j < ny_ - 1; }
    [[nodiscard]] double wave(int i) const { return i == nx_ - 1 ? 0 : std::sin(pi * i / (nx_ - 1)); }
    [[nodiscard]] double held(int i, int j) const {
        return j == 0 ? wave(i) : j == ny_ - 1 ? wave(i) * std::exp(-pi) : 0;
    }

    void fillRow(int j) {
        std::vector<double> entries;
        std::vector<double> loads(nx_ - 2);
        for (int i = 1; i < nx_ - 1; ++i) {
            entries.push_back(points_ == 9 ? 20 : 4);
            for (int entry = 1; entry < stored(); ++entry) {
                const auto [di, dj] = offsets[entry];
                const double link = points_ == 9 && entry <= 2 ? 4 : 1;
                entries.push_back(inner(i + di, j + dj) ? -link : 0);
                loads[i - 1] += link * (held(i + di, j + dj) + held(i - di, j - dj));
            }
        }
        Offset first{1, j};
        Offset last{nx_ - 2, j};
        std::array<HYPRE_Int, 5> which{0, 1, 2, 3, 4};
        HYPRE_StructMatrixSetBoxValues(matrix_, first.data(), last.data(), stored(), which.data(),
                                       entries.data());
        HYPRE_StructVectorSetBoxValues(load_, first.data(), last.data(), loads.data());
    }

    double error() {
        std::vector<double> values(static_cast<std::size_t>(nx_ - 2) * (high_[1] - low_[1] + 1));
        HYPRE_StructVectorGetBoxValues(field_, low_.data(), high_.data(), values.data());
        double largest = 0;
        auto value = values.begin();
        for (int j = low_[1]; j <= high_[1]; ++j) {
            const double decay = std::exp(-pi * j / (nx_ - 1));
            for (int i = 1; i < nx_ - 1; ++i)
                largest = std::max(largest, std::abs(*value++ - wave(i) * decay));
        }
        MPI_Allreduce(MPI_IN_PLACE, &largest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
        return largest;
    }

    int nx_;
    int ny_;
    int points_;
    Offset low_{};
    Offset high_{};
    HYPRE_StructGrid grid_ = nullptr;
    HYPRE_StructStencil stencil_ = nullptr;
    HYPRE_StructMatrix matrix_ = nullptr;
    HYPRE_StructVector load_ = nullptr;
    HYPRE_StructVector field_ = nullptr;
};

} // namespace

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "Usage: warpfield-pfmg NX NY STENCIL TOLERANCE. warpfield bench solve runs it.\n";
        return 2;
    }
    MPI_Init(nullptr, nullptr);
    HYPRE_Init();
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    const int points = std::atoi(argv[3]);
    std::vector<Choice> choices{{"Jacobi V(1,1)", 1, 1, false},
                                {"Jacobi V(2,2)", 1, 2, false},
                                {"Jacobi V(1,1) with CG", 1, 1, true}};
    if (points == 5)
        choices.push_back({"red-black V(1,1)", 2, 1, false});
    LaplaceSystem system(std::atoi(argv[1]), std::atoi(argv[2]), points);
    for (const Choice& choice : choices)
        if (const std::string line = system.solve(choice, std::atof(argv[4])); rank == 0)
            std::cout << line << std::flush;
    HYPRE_Finalize();
    MPI_Finalize();
    return 0;
}
