#include "kernels/cuda/gpu.h"
#include "kernels/relax/regions.h"
#include "kernels/relax/solver.h"
#include "tests/kernels/laplace_plate.h"
#include "tests/support/suite.h"

#include <hwy/targets.h>

#include <random>

using namespace warpfield;
using namespace warpfield::relax;

namespace {

using Values = std::vector<double>;

/// Random edges, some of them insulated, and random boxes of every ink.
Plate randomPlate(int nx, int ny, unsigned seed, Method method) {
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    const auto value = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
    const auto values = [&](int count) {
        Values some(count);
        std::ranges::generate(some, value);
        return some;
    };
    Plate plate{nx, ny, Stencil(seed % 2), Precision(seed / 2 % 2), method, method == Method::Sor ? 1.7 : 1};
    plate.bottom = values(nx * below(2));
    plate.top = values(nx * below(2));
    plate.left = values(ny * below(2));
    plate.right = values(ny * below(2));
    for (int box = 0; box < 9; ++box) {
        const Mark mark{below(ny), below(nx), 0, box == 8 ? Ink::Fixed : Ink(below(4)), value()};
        const int end = std::min(mark.firstColumn + 1 + below(nx / 3), nx);
        for (int j = mark.row; j < std::min(mark.row + 1 + box * ny / 30, ny); ++j)
            plate.marks.push_back({j, mark.firstColumn, end, mark.ink, mark.value});
    }
    std::ranges::stable_sort(plate.marks, {}, &Mark::row);
    return plate;
}

/// The oracle: finite elements. Each square of the grid links its four corners.
class Network {
public:
    Values u;

    explicit Network(const Plate& plate) : u(plate.nx * plate.ny), plate_(plate), nodes_(u.size()) {
        const bool nine = plate.stencil == Stencil::NinePoint;
        for (int j = 0; j < plate.ny; ++j)
            for (int i = 0; i < plate.nx; ++i)
                paint(i, j);
        for (int j = 0; j + 1 < plate.ny; ++j)
            for (int i = 0; i + 1 < plate.nx; ++i)
                for (int a = 0; a < 4; ++a) {
                    const auto corner = [&](int k) { return (j + k / 2) * plate.nx + i + k % 2; };
                    Node& node = nodes_[corner(a)];
                    node.area += plate.spacing() * plate.spacing() / 4;
                    for (int b = 0; b < 4; ++b)
                        if (b != a && nodes_[corner(b)].ink != Ink::Insulator)
                            node.links.emplace_back(corner(b), a + b == 3 ? (nine ? 1.0 / 6 : 0)
                                                                          : (nine ? 1.0 / 3 : 0.5));
                }
    }

    [[nodiscard]] double relaxed(std::size_t at) const {
        const Node& node = nodes_[at];
        double flow = node.source * node.area;
        double conductance = 0;
        for (const auto& [other, link] : node.links) {
            flow += link * u[other];
            conductance += link;
        }
        return node.ink == Ink::Fixed || node.ink == Ink::Insulator || conductance == 0 ? u[at]
                                                                                        : flow / conductance;
    }

    void sweep() {
        const bool nine = plate_.stencil == Stencil::NinePoint;
        for (int colour = 0; colour < 4; ++colour) {
            Values next = u;
            for (int at = 0; at < std::ssize(u); ++at) {
                const int i = at % plate_.nx;
                const int j = at / plate_.nx;
                if (colour == (plate_.method == Method::Jacobi ? 0 : nine ? j % 2 * 2 + i % 2 : (i + j) % 2))
                    next[at] += plate_.omega * (relaxed(at) - u[at]);
            }
            u = next;
        }
    }

    [[nodiscard]] double residual() const {
        double largest = 0;
        for (std::size_t at = 0; at < u.size(); ++at)
            largest = std::max(largest, std::abs(relaxed(at) - u[at]));
        return largest;
    }

private:
    struct Node {
        Ink ink = Ink::Erase;
        double source = 0;
        double area = 0;
        std::vector<std::pair<int, double>> links;
    };

    void paint(int i, int j) {
        Mark top;
        for (const Mark& mark : plate_.marks)
            if (mark.row == j && i >= mark.firstColumn && i < mark.endColumn)
                top = mark;
        const auto hold = [&](bool here, const Values& edge, int k) {
            if (here && !edge.empty() && top.ink != Ink::Fixed && top.ink != Ink::Insulator)
                top = {.ink = Ink::Fixed, .value = edge[k]};
        };
        hold(i == 0, plate_.left, j);
        hold(i == plate_.nx - 1, plate_.right, j);
        hold(j == 0, plate_.bottom, i);
        hold(j == plate_.ny - 1, plate_.top, i);
        nodes_[j * plate_.nx + i] = {top.ink, top.ink == Ink::Source ? top.value : 0};
        u[j * plate_.nx + i] = top.ink == Ink::Fixed ? top.value : 0;
    }

    Plate plate_;
    std::vector<Node> nodes_;
};

Values widened(const Rows& rows) {
    return std::visit([](const auto& values) { return Values(values.begin(), values.end()); }, rows);
}

struct Outcome {
    Rows field;
    Norms norms;

    Outcome(const Plate& plate, Processor processor, const Tuning& tuning, int sweeps) {
        const auto solver = makeSolver(processor, plate, tuning);
        solver->repeat(sweeps, 1, {});
        field = solver->readRows(0, plate.ny);
        norms = solver->norms();
    }
    bool operator==(const Outcome&) const = default;
};

const Tuning plainest{Kernel::Simple, {Launch::Stream, {}, 1}};

} // namespace

class DrawnPlateTest : public QObject {
    Q_OBJECT

private slots:
    void sweepsAreThoseOfAFiniteElementNetwork() {
        for (unsigned seed = 0; seed < 24; ++seed) {
            const Plate plate = randomPlate(3 + seed * 5 % 37, 3 + seed * 7 % 29, seed, Method(seed / 4 % 3));
            Network network(plate);
            for (int sweep = 0; sweep < 9; ++sweep)
                network.sweep();
            const Outcome outcome(plate, Processor::Cpu, plainest, 9);
            const double rounding = plate.precision == Precision::Single ? 1e-5 : 1e-14;
            const Values field = widened(outcome.field);
            for (std::size_t at = 0; at < field.size(); ++at)
                VERIFY_NEAR(field[at], network.u[at], rounding);
            VERIFY_NEAR(outcome.norms.residual, network.residual(), rounding);
        }
    }

    void multigridSolvesThatNetwork() {
        int solved = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            Plate plate = randomPlate(3 + seed * 37 % 150, 3 + seed * 53 % 110, seed, Method::Multigrid);
            plate.precision = Precision::Double;
            if (findTrappedHeat(plate))
                continue;
            Network network(plate);
            network.u = widened(Outcome(plate, Processor::Cpu, {}, 20).field);
            VERIFY_NEAR(network.residual(), 0, 1e-12);
            ++solved;
        }
        QVERIFY(solved > 30);
    }

    void everySettingGivesTheSameBits() {
        std::mt19937 random(6);
        const auto between = [&](int low, int high) {
            return std::uniform_int_distribution(low, high)(random);
        };
        for (unsigned seed = 0; seed < 64; ++seed) {
            const Method method = seed < 40 ? Method::Jacobi : Method(1 + seed % 3);
            const Plate plate = randomPlate(between(3, 600), between(3, 90), seed, method);
            const int sweeps = between(1, method == Method::Jacobi ? 50 : 5);
            const Outcome expected(plate, Processor::Cpu, plainest, sweeps);
            for (const Kernel kernel : {Kernel::Simple, Kernel::Shared, Kernel::Tiled})
                for (const Processor processor : test::processors()) {
                    const Tuning tuning{kernel,
                                        {Launch(between(0, method == Method::Jacobi ? 4 : 3)),
                                         {between(1, 128), between(1, 8)},
                                         between(0, 3)}};
                    QVERIFY2(Outcome(plate, processor, tuning, sweeps) == expected,
                             qPrintable(QString("seed %1, kernel %2, launch %3, %4")
                                            .arg(seed)
                                            .arg(int(kernel))
                                            .arg(int(tuning.execution.launch))
                                            .arg(test::nameOf(processor))));
                }
        }
    }

    /// Only large plates reach the GPU's strips.
    void largePlatesGiveTheSameBitsAtEveryDepth() {
        if (!test::hasGpu())
            QSKIP("needs a GPU");
        for (const int sweeps : {5, 6, 8, 11, 14, 17, 19, 25, 28, 32, 33, 42}) {
            const Plate plate = randomPlate(4000 + sweeps, 4000 + sweeps % 3, sweeps, Method::Jacobi);
            const Outcome expected(plate, Processor::Cpu, {}, sweeps);
            for (const int threads : {128, 256}) {
                const Tuning tuning{Kernel::Tiled, {Launch::Graph, {threads, 1}, 0}};
                QCOMPARE(makeCudaSolver(plate, tuning)->launchShape().kernel.c_str(), "sweepStrips");
                QVERIFY2(Outcome(plate, Processor::Cuda, tuning, sweeps) == expected,
                         qPrintable(QString::number(sweeps)));
            }
        }
    }

    /// The GPU's ribbons serve SOR at any size, and Jacobi on a large plate whose source varies everywhere.
    void ribbonsGiveTheSameBitsAndNormsAtEveryDepth() {
        if (!test::hasGpu())
            QSKIP("needs a GPU");
        std::mt19937 random(18);
        const auto between = [&](int low, int high) {
            return std::uniform_int_distribution(low, high)(random);
        };
        const auto values = [&](int count, double size) {
            Values some(count);
            std::ranges::generate(some, [&] { return std::uniform_real_distribution(-size, size)(random); });
            return some;
        };
        for (unsigned seed = 0; seed < 36; ++seed) {
            const Method method = seed < 4 ? Method::Jacobi : Method(1 + seed / 4 % 2);
            Plate plate = method == Method::Jacobi
                              ? randomPlate(between(2800, 3000), between(2000, 2100), seed, method)
                              : randomPlate(between(128, 700), between(3, 300), seed, method);
            plate.source = {values(plate.nx, 1e5), values(plate.ny, 1), 0};
            // The exact solution has one row, or all of its rows, or is not known.
            if (const int rows = std::array{1, plate.ny, 0}[seed % 3]; rows > 0)
                plate.exact = {values(plate.nx * rows, 1), values(plate.ny, 1), rows > 1 ? plate.nx : 0};

            const auto expected = makeCudaSolver(plate, plainest);
            const auto ribbons =
                makeCudaSolver(plate, {Kernel::Tiled, {Launch::Graph, {32 << seed % 4, 1}, 0}});
            // Jacobi has other tiled kernels, which may be the faster where shared memory is short.
            if (method != Method::Jacobi || cuda::card().blockSharedBytes > 65'536)
                QCOMPARE(ribbons->launchShape().kernel.c_str(), "sweepRibbons");
            for (int sweeps = 1; sweeps <= 13; ++sweeps) {
                for (Solver* solver : {expected.get(), ribbons.get()}) {
                    solver->advance(sweeps, false);
                    solver->advance(sweeps, true);
                }
                QVERIFY2(ribbons->norms() == expected->norms(),
                         qPrintable(QString("seed %1, %2 sweeps").arg(seed).arg(sweeps)));
            }
            QVERIFY2(ribbons->readRows(0, plate.ny) == expected->readRows(0, plate.ny),
                     qPrintable(QString("seed %1").arg(seed)));
        }
    }

    /// Tall enough for several bands on the CPU, and for inner tiles and every kind of direct solve on the
    /// GPU.
    void multigridGivesTheSameBitsHoweverItIsCut() {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        const auto targets = hwy::SupportedAndGeneratedTargets();
        for (unsigned seed = 0; seed < 10; ++seed) {
            Plate plate = randomPlate(130 + seed * 43, 520 - seed * 41, seed, Method::Multigrid);
            if (seed % 3 == 0)
                std::erase_if(plate.marks, [](const Mark& mark) { return mark.ink == Ink::Insulator; });
            hwy::SetSupportedTargetsForTest(targets[seed % targets.size()]);
            const Outcome expected(plate, Processor::Cpu, plainest, 3);
            hwy::SetSupportedTargetsForTest(0);
            for (const Processor processor : test::processors())
                QVERIFY2(Outcome(plate, processor, {}, 3) == expected, qPrintable(QString::number(seed)));
        }
    }

    void everyInstructionSetGivesTheSameBits() {
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (unsigned seed = 0; seed < 4; ++seed) {
            const Plate plate = randomPlate(131, 47, seed, Method::Jacobi);
            const Outcome expected(plate, Processor::Cpu, plainest, 21);
            for (const auto target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                QVERIFY(Outcome(plate, Processor::Cpu, {}, 21) == expected);
            }
        }
    }

    void aSourceIsTrappedOnlyWhereNoLinkLeadsOut() {
        // A diamond of insulators around the source: the 9-point stencil reaches through its corners.
        Plate plate = laplacePlate(7, 7, Stencil::FivePoint, Precision::Double);
        plate.marks = {{2, 3, 4, Ink::Insulator},
                       {3, 2, 5, Ink::Insulator},
                       {3, 3, 4, Ink::Source, 36},
                       {4, 3, 4, Ink::Insulator}};
        QVERIFY(findTrappedHeat(plate));
        VERIFY_NEAR(findTrappedHeat(plate).value_or(TrappedHeat{}).source, 1, 1e-12);
        plate.stencil = Stencil::NinePoint;
        QVERIFY(!findTrappedHeat(plate));
    }
};

WARPFIELD_SUITE(DrawnPlateTest)
#include "drawn_plate_test.moc"
