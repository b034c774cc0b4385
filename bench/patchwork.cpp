// Gives hypre the equations of the patchwork, for `warpfield bench solve`. Each MPI rank takes a band of
// rows.
//
//     warpfield-patchwork FILE SIDE TOLERANCE
//
// FILE holds three arrays of SIDE² points: the links to the east and to the north as floats, and our solution
// as doubles. The first and the last row are held. It tries conjugate gradients with several preconditioners,
// and prints a line for each that converges: set-up seconds, solve seconds, iterations, largest distance
// from our solution, name. The time to fill hypre's matrix is not counted.
//
// Warpfield measures a residual by its largest entry over the diagonal, and hypre by its 2-norm. So a first
// solve counts the iterations that meet Warpfield's test, and a second does just those, and is timed.
#include <HYPRE.h>
#include <HYPRE_IJ_mv.h>
#include <HYPRE_krylov.h>
#include <HYPRE_parcsr_ls.h>
#include <HYPRE_struct_ls.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <functional>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Values = std::vector<double>;

/// The largest over all ranks of `valueAt(0)` to `valueAt(count - 1)`, without their signs.
double largestOf(int count, const std::function<double(int)>& valueAt) {
    double largest = 0;
    for (int index = 0; index < count; ++index) {
        const double size = std::abs(valueAt(index));
        largest = std::isnan(size) ? HUGE_VAL : std::max(largest, size);
    }
    MPI_Allreduce(MPI_IN_PLACE, &largest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return largest;
}

/// This rank's rows of the equations. Its unknowns count from 0.
class Band {
public:
    struct Equation {
        std::array<double, 5> weights; ///< Of the point, and of those to its west, south, east and north.
        double load;
    };

    Band(const char* path, int side)
        : side_(side), east_(static_cast<std::size_t>(side) * side), north_(east_.size()),
          solution_(east_.size()) {
        std::ifstream file(path, std::ios::binary);
        const auto read = [&](auto& numbers) {
            file.read(reinterpret_cast<char*>(numbers.data()), std::ssize(numbers) * sizeof numbers[0]);
        };
        read(east_);
        read(north_);
        read(solution_);
        if (!file) {
            std::cerr << "Cannot read the equations from " << path << ".\n";
            MPI_Abort(MPI_COMM_WORLD, 2);
        }
        int rank = 0;
        int ranks = 1;
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks);
        firstRow_ = 1 + (side - 2) * rank / ranks;
        lastRow_ = (side - 2) * (rank + 1) / ranks;
    }

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] int firstRow() const { return firstRow_; }
    [[nodiscard]] int lastRow() const { return lastRow_; }
    [[nodiscard]] int unknowns() const { return (lastRow_ - firstRow_ + 1) * side_; }

    /// The links to held points go into the load.
    [[nodiscard]] Equation equation(int unknown) const {
        const int point = firstRow_ * side_ + unknown;
        const double west = east_[point - 1]; // The last point of a row has no link to the east.
        const double south = north_[point - side_];
        const double east = east_[point];
        const double north = north_[point];
        const bool heldBelow = point / side_ == 1;
        const bool heldAbove = point / side_ == side_ - 2;
        return {{west + south + east + north, -west, heldBelow ? 0 : -south, -east, heldAbove ? 0 : -north},
                (heldBelow ? south * solution_[point - side_] : 0) +
                    (heldAbove ? north * solution_[point + side_] : 0)};
    }

    [[nodiscard]] Values loads() const {
        Values loads(unknowns());
        for (int unknown = 0; unknown < unknowns(); ++unknown)
            loads[unknown] = equation(unknown).load;
        return loads;
    }

    [[nodiscard]] double normOf(const Values& residual) const {
        return largestOf(unknowns(),
                         [&](int unknown) { return residual[unknown] / equation(unknown).weights[0]; });
    }

    [[nodiscard]] double distanceOf(const Values& field) const {
        return largestOf(
            unknowns(), [&](int unknown) { return field[unknown] - solution_[firstRow_ * side_ + unknown]; });
    }

private:
    int side_;
    int firstRow_ = 0;
    int lastRow_ = 0;
    std::vector<float> east_;
    std::vector<float> north_;
    Values solution_;
};

/// The equations on hypre's structured grid, for PFMG.
class StructuredSystem {
public:
    using Matrix = HYPRE_StructMatrix;
    using Vector = HYPRE_StructVector;
    using Solver = HYPRE_StructSolver;
    static constexpr auto createPcg = HYPRE_StructPCGCreate;
    static constexpr auto destroyPcg = HYPRE_StructPCGDestroy;
    static constexpr auto setPreconditioner = HYPRE_StructPCGSetPrecond;
    static constexpr auto setUpPcg = HYPRE_StructPCGSetup;
    static constexpr auto solvePcg = HYPRE_StructPCGSolve;
    static constexpr auto setUpCycle = HYPRE_StructPFMGSetup;
    static constexpr auto cycle = HYPRE_StructPFMGSolve;
    static constexpr auto destroyCycle = HYPRE_StructPFMGDestroy;
    static constexpr auto fill = HYPRE_StructVectorSetConstantValues;

    explicit StructuredSystem(const Band& band)
        : low_{0, band.firstRow()}, high_{band.side() - 1, band.lastRow()}, unknowns_(band.unknowns()) {
        HYPRE_StructGrid grid = nullptr;
        HYPRE_StructGridCreate(MPI_COMM_WORLD, 2, &grid);
        HYPRE_StructGridSetExtents(grid, low_.data(), high_.data());
        HYPRE_StructGridAssemble(grid);

        // Symmetric storage holds the centre and half of the neighbours.
        constexpr int stored = 3;
        std::array<std::array<HYPRE_Int, 2>, stored> offsets{{{0, 0}, {-1, 0}, {0, -1}}};
        std::array<HYPRE_Int, stored> entries{0, 1, 2};
        HYPRE_StructStencil stencil = nullptr;
        HYPRE_StructStencilCreate(2, stored, &stencil);
        for (const int entry : entries)
            HYPRE_StructStencilSetElement(stencil, entry, offsets[entry].data());
        Values weights;
        for (int unknown = 0; unknown < unknowns_; ++unknown)
            std::copy_n(band.equation(unknown).weights.begin(), stored, std::back_inserter(weights));
        HYPRE_StructMatrixCreate(MPI_COMM_WORLD, grid, stencil, &matrix);
        HYPRE_StructMatrixSetSymmetric(matrix, 1);
        HYPRE_StructMatrixInitialize(matrix);
        HYPRE_StructMatrixSetBoxValues(matrix, low_.data(), high_.data(), stored, entries.data(),
                                       weights.data());
        HYPRE_StructMatrixAssemble(matrix);

        for (Vector* vector : {&load, &field}) {
            HYPRE_StructVectorCreate(MPI_COMM_WORLD, grid, vector);
            HYPRE_StructVectorInitialize(*vector);
            HYPRE_StructVectorSetBoxValues(*vector, low_.data(), high_.data(), band.loads().data());
            HYPRE_StructVectorAssemble(*vector);
        }
    }

    Values read(Vector vector) {
        Values values(unknowns_);
        HYPRE_StructVectorGetBoxValues(vector, low_.data(), high_.data(), values.data());
        return values;
    }

    Matrix matrix = nullptr;
    Vector load = nullptr;
    Vector field = nullptr;

private:
    std::array<HYPRE_Int, 2> low_;
    std::array<HYPRE_Int, 2> high_;
    int unknowns_;
};

/// The equations as a sparse matrix, for BoomerAMG.
class SparseSystem {
public:
    using Matrix = HYPRE_ParCSRMatrix;
    using Vector = HYPRE_ParVector;
    using Solver = HYPRE_Solver;
    static constexpr auto createPcg = HYPRE_ParCSRPCGCreate;
    static constexpr auto destroyPcg = HYPRE_ParCSRPCGDestroy;
    static constexpr auto setPreconditioner = HYPRE_ParCSRPCGSetPrecond;
    static constexpr auto setUpPcg = HYPRE_ParCSRPCGSetup;
    static constexpr auto solvePcg = HYPRE_ParCSRPCGSolve;
    static constexpr auto setUpCycle = HYPRE_BoomerAMGSetup;
    static constexpr auto cycle = HYPRE_BoomerAMGSolve;
    static constexpr auto destroyCycle = HYPRE_BoomerAMGDestroy;
    static constexpr auto fill = HYPRE_ParVectorSetConstantValues;

    explicit SparseSystem(const Band& band) : rows_(band.unknowns()) {
        std::iota(rows_.begin(), rows_.end(), (band.firstRow() - 1) * band.side());
        const std::array offsets{0, -1, -band.side(), 1, band.side()};
        HYPRE_IJMatrix entries = nullptr;
        HYPRE_IJMatrixCreate(MPI_COMM_WORLD, rows_.front(), rows_.back(), rows_.front(), rows_.back(),
                             &entries);
        HYPRE_IJMatrixSetObjectType(entries, HYPRE_PARCSR);
        HYPRE_IJMatrixInitialize(entries);
        for (int unknown = 0; unknown < band.unknowns(); ++unknown) {
            std::array weights = band.equation(unknown).weights;
            std::array<HYPRE_BigInt, offsets.size()> columns{};
            HYPRE_Int count = 0;
            for (std::size_t entry = 0; entry < offsets.size(); ++entry)
                if (weights[entry] != 0) {
                    columns[count] = rows_[unknown] + offsets[entry];
                    weights[count++] = weights[entry];
                }
            HYPRE_IJMatrixSetValues(entries, 1, &count, &rows_[unknown], columns.data(), weights.data());
        }
        HYPRE_IJMatrixAssemble(entries);
        HYPRE_IJMatrixGetObject(entries, reinterpret_cast<void**>(&matrix));

        for (Vector* vector : {&load, &field}) {
            HYPRE_IJVector values = nullptr;
            HYPRE_IJVectorCreate(MPI_COMM_WORLD, rows_.front(), rows_.back(), &values);
            HYPRE_IJVectorSetObjectType(values, HYPRE_PARCSR);
            HYPRE_IJVectorInitialize(values);
            HYPRE_IJVectorSetValues(values, band.unknowns(), rows_.data(), band.loads().data());
            HYPRE_IJVectorAssemble(values);
            HYPRE_IJVectorGetObject(values, reinterpret_cast<void**>(vector));
        }
    }

    Values read(Vector vector) {
        Values values(rows_.size());
        HYPRE_ParVectorGetValues(vector, static_cast<HYPRE_Int>(rows_.size()), rows_.data(), values.data());
        return values;
    }

    Matrix matrix = nullptr;
    Vector load = nullptr;
    Vector field = nullptr;

private:
    std::vector<HYPRE_BigInt> rows_;
};

/// `relaxation` 1 is weighted Jacobi. 2 is red-black, which needs five points on every level.
HYPRE_StructSolver makePfmg(int relaxation, int sweeps) {
    HYPRE_StructSolver pfmg = nullptr;
    HYPRE_StructPFMGCreate(MPI_COMM_WORLD, &pfmg);
    HYPRE_StructPFMGSetRelaxType(pfmg, relaxation);
    HYPRE_StructPFMGSetRAPType(pfmg, relaxation == 2 ? 1 : 0);
    HYPRE_StructPFMGSetNumPreRelax(pfmg, sweeps);
    HYPRE_StructPFMGSetNumPostRelax(pfmg, sweeps);
    HYPRE_StructPFMGSetZeroGuess(pfmg);
    HYPRE_StructPFMGSetTol(pfmg, 0);
    HYPRE_StructPFMGSetMaxIter(pfmg, 1);
    return pfmg;
}

/// Its defaults are those that hypre recommends in two dimensions.
HYPRE_Solver makeBoomerAmg(int aggressiveLevels) {
    HYPRE_Solver amg = nullptr;
    HYPRE_BoomerAMGCreate(&amg);
    HYPRE_BoomerAMGSetAggNumLevels(amg, aggressiveLevels);
    HYPRE_BoomerAMGSetKeepTranspose(amg, 1);
    HYPRE_BoomerAMGSetTol(amg, 0);
    HYPRE_BoomerAMGSetMaxIter(amg, 1);
    return amg;
}

/// Conjugate gradients on one system, with one preconditioner.
template <typename System>
class Trial {
public:
    using Solver = typename System::Solver;
    using Matrix = typename System::Matrix;
    using Vector = typename System::Vector;

    Trial(const Band& band, System& system, std::function<Solver()> makeCycle, double tolerance)
        : band_(band), system_(system), makeCycle_(std::move(makeCycle)),
          goal_(tolerance * band.normOf(band.loads())) {}

    /// Prints nothing if it does not converge.
    void report(const std::string& name) {
        constexpr int mostIterations = 200;
        solve(mostIterations);
        if (!met_)
            return;
        const auto [setUpSeconds, seconds] = solve(iterations_);
        const double distance = band_.distanceOf(system_.read(system_.field));
        if (band_.firstRow() == 1)
            std::cout << setUpSeconds << ' ' << seconds << ' ' << iterations_ << ' ' << distance << ' '
                      << name << '\n';
    }

private:
    /// Until the test has been met once, the preconditioner is watched, since it sees every residual.
    std::array<double, 2> solve(int iterations) {
        System::fill(system_.field, 0);
        cycle_ = makeCycle_();
        Solver pcg = nullptr;
        System::createPcg(MPI_COMM_WORLD, &pcg);
        auto* const settings = reinterpret_cast<HYPRE_Solver>(pcg);
        HYPRE_PCGSetTol(settings, 0);
        HYPRE_PCGSetTwoNorm(settings, 1);
        HYPRE_PCGSetMaxIter(settings, iterations);
        if (met_)
            System::setPreconditioner(pcg, System::cycle, System::setUpCycle, cycle_);
        else
            System::setPreconditioner(pcg, watchCycle, watchSetUp, reinterpret_cast<Solver>(this));

        const auto timed = [&](auto* stage) {
            MPI_Barrier(MPI_COMM_WORLD);
            const double start = MPI_Wtime();
            stage(pcg, system_.matrix, system_.load, system_.field);
            MPI_Barrier(MPI_COMM_WORLD);
            return MPI_Wtime() - start;
        };
        const std::array seconds{timed(System::setUpPcg), timed(System::solvePcg)};
        HYPRE_ClearAllErrors();
        System::destroyPcg(pcg);
        System::destroyCycle(cycle_);
        return seconds;
    }

    static HYPRE_Int watchSetUp(Solver self, Matrix matrix, Vector load, Vector field) {
        return System::setUpCycle(reinterpret_cast<Trial*>(self)->cycle_, matrix, load, field);
    }

    static HYPRE_Int watchCycle(Solver self, Matrix matrix, Vector residual, Vector correction) {
        Trial& trial = *reinterpret_cast<Trial*>(self);
        trial.met_ = trial.met_ || trial.band_.normOf(trial.system_.read(residual)) <= trial.goal_;
        if (trial.met_)
            return System::fill(correction, 0); // Conjugate gradients end when there is no direction left.
        ++trial.iterations_;
        return System::cycle(trial.cycle_, matrix, residual, correction);
    }

    const Band& band_;
    System& system_;
    std::function<Solver()> makeCycle_;
    double goal_;
    Solver cycle_ = nullptr;
    int iterations_ = 0;
    bool met_ = false;
};

void tryPreconditioners(const Band& band, double tolerance) {
    StructuredSystem structured(band);
    const auto tryPfmg = [&](int relaxation, int sweeps, const std::string& name) {
        Trial<StructuredSystem>(
            band, structured, [=] { return makePfmg(relaxation, sweeps); }, tolerance)
            .report(name);
    };
    tryPfmg(1, 1, "PFMG, Jacobi V(1,1) with CG");
    tryPfmg(1, 2, "PFMG, Jacobi V(2,2) with CG");
    tryPfmg(2, 1, "PFMG, red-black V(1,1) with CG");

    SparseSystem sparse(band);
    const auto tryAmg = [&](int aggressiveLevels, const std::string& name) {
        Trial<SparseSystem>(
            band, sparse, [=] { return makeBoomerAmg(aggressiveLevels); }, tolerance)
            .report(name);
    };
    tryAmg(0, "BoomerAMG with CG");
    tryAmg(1, "BoomerAMG, coarsened aggressively, with CG");
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "Usage: warpfield-patchwork FILE SIDE TOLERANCE. warpfield bench solve runs it.\n";
        return 2;
    }
    MPI_Init(nullptr, nullptr);
    HYPRE_Init();
    tryPreconditioners(Band(argv[1], std::atoi(argv[2])), std::atof(argv[3]));
    HYPRE_Finalize();
    MPI_Finalize();
    return 0;
}
