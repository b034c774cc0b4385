// The simulator's values and counters, against plain loops.
#include "tests/support/simulated_kernel.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

#include <random>
#include <set>

using namespace warpfield;
using namespace warpfield::test;

class SimulatorTest : public QObject {
    Q_OBJECT

    using Answer = int (*)(int i);

    static void addValues(const char* name, const QString& before, const QString& body, Answer answer) {
        QTest::newRow(name) << kernelWith(body, before) << reinterpret_cast<quintptr>(answer);
    }

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    /// The passes that a request takes beyond the fewest, from the set of its words.
    static int conflictsOf(const std::set<int>& words) {
        std::array<int, 32> perBank{};
        for (const int word : words)
            ++perBank[word % 32];
        return std::ranges::max(perBank) - static_cast<int>((words.size() + 31) / 32);
    }

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void givesTheValuesOfAPlainLoop_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<quintptr>("answer");
        addValues(
            "loops that part the lanes", "",
            "int n = a[i] + 1, steps = 0; while (n != 1) { if (n % 2) { n = 3 * n + 1; continue; } n /= 2; "
            "if (++steps == 40) break; } b[i] = steps;",
            [](int i) {
                int steps = 0;
                for (int n = i + 1; n != 1 && steps < 40; n = n % 2 != 0 ? 3 * n + 1 : n / 2)
                    steps += 1 - n % 2;
                return steps;
            });
        addValues("recursion", "__device__ int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }",
                  "b[i] = f(a[i] % 11);", [](int i) { return fibonacci(i % 11); });
        addValues("virtual functions",
                  "struct A { __device__ virtual int f(int x) { return x + 1; } }; "
                  "struct B : A { __device__ int f(int x) { return 3 * x; } };",
                  "A first; B second; A* both[] = {&first, &second}; b[i] = both[a[i] % 2]->f(i);",
                  [](int i) { return i % 2 == 0 ? i + 1 : 3 * i; });
        addValues("a struct with padding, by value",
                  "struct P { char c; double d; short s; }; __noinline__ __device__ P turn(P p) { p.d += "
                  "p.c; p.s = -p.s; return p; }",
                  "P all[3]; for (int k = 0; k < 3; ++k) all[k] = turn({char(-k), 2.0 * a[i], short(k)}); "
                  "const P p = all[a[i] % 3]; b[i] = int(p.d) + p.s;",
                  [](int i) { return 2 * i - 2 * (i % 3); });
        addValues(
            "constant and local arrays", "__constant__ int w[3] = {5, -7, 11};",
            "int own[9]; for (int k = 0; k < 9; ++k) own[k] = k * w[(a[i] + k) % 3]; b[i] = own[a[i] % 9];",
            [](int i) {
                return i % 9 * std::array{5, -7, 11}[(i + i % 9) % 3];
            });
        addValues("vector types", "",
                  "const int4 v = reinterpret_cast<const int4*>(a)[i / 4]; b[i] = v.x + 2 * v.w;",
                  [](int i) { return i / 4 * 12 + 6; });
        addValues("narrow and wide integers", "",
                  "const long long big = (a[i] - 50) * 0x123456789LL; "
                  "b[i] = short(a[i] * 999) / 7 + (signed char)(a[i] * 5) + int(big / 1000003 % 977) + "
                  "__popcll(big);",
                  [](int i) {
                      const long long big = (i - 50) * 0x123456789LL;
                      return static_cast<short>(i * 999) / 7 + static_cast<std::int8_t>(i * 5) +
                             static_cast<int>(big / 1000003 % 977) +
                             std::popcount(static_cast<std::uint64_t>(big));
                  });
        addValues("the maths library", "",
                  "b[i] = lround(1e6 * (sin(1e9 * a[i]) + pow(1.01, a[i]))) + int(rintf(100 * "
                  "logf(expf(0.25f * a[i]))));",
                  [](int i) {
                      return static_cast<int>(std::lround(1e6 * (std::sin(1e9 * i) + std::pow(1.01, i)))) +
                             25 * i;
                  });
        addValues("directed rounding", "",
                  "const float x = a[i] + 1; b[i] = __float_as_int(__fdiv_ru(1, x)) - "
                  "__float_as_int(__fdiv_rd(1, x));",
                  [](int i) { return std::has_single_bit(i + 1U) ? 0 : 1; });
        addValues(
            "a scan by shuffles", "",
            "int v = a[i]; for (int d = 1; d < 16; d *= 2) { const int u = __shfl_up_sync(~0u, v, d, 16); "
            "if (i % 16 >= d) v += u; } b[i] = v;",
            [](int i) { return (i % 16 + 1) * (2 * i - i % 16) / 2; });
        addValues(
            "votes of a part of the warp", "",
            "const unsigned odd = __ballot_sync(~0u, a[i] % 2); "
            "b[i] = a[i] % 2 ? __reduce_add_sync(odd, i % 32) : __match_any_sync(~odd, i % 4) >> i % 4;",
            [](int i) { return i % 2 != 0 ? 256 : 0x11111111; });
        addValues("shuffles that meet from two branches", "",
                  "if (a[i] % 2) b[i] = __shfl_xor_sync(~0u, a[i] * a[i], 1); else { b[i] = 1; atomicSub(b + "
                  "i, __shfl_xor_sync(~0u, a[i], 1)); }",
                  [](int i) { return i % 2 != 0 ? i - 1 : 1 - (i + 1) * (i + 1); });
        addValues("a barrier that counts", "",
                  "b[i] = __syncthreads_count(a[i] % 64 < 9) + 100 * __syncthreads_or(a[i] == 70);",
                  [](int i) { return i < 64 ? 9 : 109; });
        addValues(
            "a loop of atomicCAS", "",
            "int seen = 0, old; while ((old = atomicCAS(b + i % 2, seen, seen + a[i])) != seen) seen = old;",
            [](int i) { return i < 2 ? 64 * (63 + i) : 0; });
        addValues("a lock that lanes and warps spin on", "__device__ int lock;",
                  "while (atomicCAS(&lock, 0, 1) != 0) {} atomicAdd(b, 1); __syncwarp(1u << i % 32); "
                  "atomicExch(&lock, 0);",
                  [](int i) { return i == 0 ? 128 : 0; });
    }

    void givesTheValuesOfAPlainLoop() {
        QFETCH(QString, code);
        QFETCH(quintptr, answer);
        const simt::Simulator simulator = simulated(code, launchOf(2, 64));
        for (const simt::Fault& fault : simulator.findings().faults)
            QFAIL(fault.text.c_str());
        const std::vector<int> values = valuesOf<int>(simulator.arguments()[1].bytes);
        for (int i = 0; i < 128; ++i)
            QCOMPARE(values[i], std::bit_cast<Answer>(answer)(i));
    }

    void countsSectorsAndConflictsAsSetsDo() {
        std::mt19937 random(15);
        for (const auto& [type, words] : {std::pair{"int", 1}, {"int2", 2}, {"int4", 4}})
            for (int trial = 0; trial < 40; ++trial) {
                std::vector<int> picks(32);
                std::set<int> touched;
                std::set<int> sectors;
                const unsigned spread = 1U << random() % 9;
                const unsigned stride = 1 + random() % (256 / spread);
                for (int lane = 0; lane < 32; ++lane) {
                    const bool idle = lane > 0 && trial % 2 == 0 && random() % 3 == 0;
                    picks[lane] =
                        idle ? -1 : static_cast<int>((trial % 3 == 0 ? lane : random()) % spread * stride);
                    for (int word = 0; word < words && !idle; ++word) {
                        touched.insert(picks[lane] * words + word);
                        sectors.insert((picks[lane] * words + word) / 8);
                    }
                }
                const simt::Findings findings =
                    simulated(QString(R"(__global__ void k(const int* picks, const %1* far, %1* out) {
                        __shared__ %1 near[256];
                        for (int k = threadIdx.x; k < 256; k += 32) near[k] = out[k];
                        __syncthreads();
                        if (const int pick = picks[threadIdx.x]; pick >= 0) {
                            const %1 first = far[pick];
                            const %1 second = near[pick];
                            out[threadIdx.x] = first, out[32 + threadIdx.x] = second;
                        }
                    })")
                                  .arg(type),
                              {.block = {32},
                               .arguments = {arrayOf("picks", picks), arrayOf("far", std::vector<int>(1024)),
                                             arrayOf("out", std::vector<int>(1024))}})
                        .findings();
                QVERIFY(findings.faults.empty());
                QCOMPARE(findings.counters.loadSectors, 32 * words + 4 + std::ssize(sectors));
                QCOMPARE(findings.counters.bankConflicts, conflictsOf(touched));
            }
    }

    void countsLineByLineAndJoinsTheLanesAgain() {
        const simt::Findings findings = simulated(kernelWith(R"(float x = a[i];
            _Pragma("unroll 1") for (int k = 0; k < a[i] % 4; ++k)
                x = fmaf(x, x, 1);
            if (i % 32 < 5) atomicAdd(b + i, 1);
            __syncthreads();
            b[i] += x;)"),
                                                  launchOf(3, 64))
                                            .findings();
        QCOMPARE(findings.lines.at(4).singleFlops, 2 * 48 * (0 + 1 + 2 + 3));
        QCOMPARE(findings.lines.at(5).globalAtomics, 6 * 5);
        QCOMPARE(findings.lines.at(5).divergentBranches, 6);
        QCOMPARE(findings.lines.at(6).barriers, 3);
        QCOMPARE(findings.lines.at(7).storeRequests, 6);
        QCOMPARE(findings.lines.at(7).storeSectors, 24);
        QCOMPARE(findings.counters.doubleFlops, 0);
    }

    void swapsTwoArraysBetweenLaunchesHoweverTheyAreSliced() {
        simt::KernelLaunch launch = launchOf(300, 128);
        launch.swap = {0, 1};
        const std::string ptx = compileFor(launch, kernelWith("b[i] = a[(i + 1) % 38400] + 1;"));
        simt::Simulator simulator(ptx, launch);
        int slices = 0;
        for (; simulator.launches() < 3; ++slices)
            simulator.advance(0);
        QVERIFY(slices > 3);
        QVERIFY(simulator.findings().faults.empty());
        QCOMPARE(valuesOf<int>(simulator.arguments()[1].bytes)[10], 16);
        QCOMPARE(simulator.findings().counters.storeRequests, 1200);
    }

    void printsAsCDoes() {
        const QString code = kernelWith(
            R"(if (i < 2) printf("%3d|%-4s|%.2f|%llx|%c|%*d|%5.1e|100%%\n", a[i], i ? "ab" : "c", i / 4.0f,
            1ull << 40, 'x' + i, 3, -i, 1234.5);)");
        QCOMPARE(
            simulated(code, launchOf(1, 32)).findings().printed,
            "  0|c   |0.00|10000000000|x|  0|1.2e+03|100%\n  1|ab  |0.25|10000000000|y| -1|1.2e+03|100%\n");

        const simt::Findings flood =
            simulated(kernelWith(R"(for (int k = 0; k < 1000; ++k) printf("1234567\n");)"), launchOf(4, 64))
                .findings();
        QCOMPARE(flood.printed.size(), 65536U);
        QCOMPARE(flood.unprinted, 256'000 - 8192);
    }

    void tracesABlockFromBarrierToBarrier() {
        simt::KernelLaunch launch = launchOf(2, 64);
        const std::string ptx = compileFor(launch, kernelWith(R"(__shared__ int tile[4][32];
            tile[threadIdx.x / 32][i % 32] = a[i];
            __syncthreads();
            b[i] = tile[i % 2][0];)"));
        const simt::BlockTrace trace = simt::traceBlock(ptx, launch, 1);
        QCOMPARE(trace.phases.size(), 2U);
        QCOMPARE(trace.phases[0].line, 4);
        const simt::SharedArray& tile = trace.phases[0].shared.at(0);
        QCOMPARE(tile.shape.sides, (std::vector{4, 32}));
        QCOMPARE(tile.values[40], 104.0);
        QCOMPARE(tile.writers[40], 40);
        QVERIFY(std::isnan(tile.values[64]));
        QCOMPARE(trace.phases[1].shared.at(0).writers[40], -1);

        QCOMPARE(trace.requests.size(), 8U);
        const simt::Request& read = trace.requests[4];
        QCOMPARE(std::tuple(read.line, read.phase, read.array, read.conflicts, read.offsets[1]),
                 std::tuple(5, 1, "tile", 1, 128));
        QCOMPARE(trace.requests.back().offsets[0], 4 * 96);
        QVERIFY(std::ranges::count(simt::sourceLinesOf(ptx), 4) == 1);
    }

    void refusesByName_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("words");
        QTest::newRow("an instruction")
            << kernelWith(R"(asm volatile("{ .reg .b32 h; add.f16x2 h, %0, %0; }" :: "r"(i));)")
            << "Line 2 needs the instruction add.f16x2";
        QTest::newRow("a modifier") << kernelWith(
                                           R"(asm("prmt.b32.f4e %0, %1, %1, %1;" : "=r"(b[i]) : "r"(i));)")
                                    << "prmt.b32.f4e";
        QTest::newRow("a register") << kernelWith(R"(asm("mov.u32 %0, %%smid;" : "=r"(b[i]));)") << "%smid";
        QTest::newRow("the heap") << kernelWith("b[i] = (long long)malloc(i);") << "new or malloc";
        QTest::newRow("a huge array")
            << kernelWith("b[i] = big[i]++;", "__device__ char big[300 << 20];") << "256 MiB";
        QTest::newRow("huge local arrays")
            << kernelWith("int own[100000]; own[a[i]] = 1; __syncthreads(); b[i] = own[b[i]];")
            << "local arrays";
        QTest::newRow("launch bounds") << "__global__ void __launch_bounds__(64) k(const int* a, int* b) {}"
                                       << "allow 64";
        QTest::newRow("other arguments") << "__global__ void k(const int* a, float b) {}"
                                         << "Parameter 2";
    }

    void refusesByName() {
        QFETCH(QString, code);
        QFETCH(QString, words);
        VERIFY_CONTAINS(refusalOf([&] { simulated(code, launchOf(1, 1024)); }), words);
    }
};

WARPFIELD_SUITE(SimulatorTest)
#include "simulator_test.moc"
