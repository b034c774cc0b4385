// Each kind of fault is found where it is, and sound kernels that come close to one have none.
#include "tests/support/simulated_kernel.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

#include <random>

using namespace warpfield;
using namespace warpfield::test;

class SimulatorFaultsTest : public QObject {
    Q_OBJECT

    /// A kernel that does what two tables say: each thread's access in each step, and the barrier after it.
    static constexpr auto scripted =
        R"(__global__ void k(const int* script, const int* barriers, int* global) {
        __shared__ int shared[4];
        int* words = %1;
        if (threadIdx.x < 4) shared[threadIdx.x] = 0;
        __syncthreads();
        for (int step = 0; step < 6; ++step) {
            const int order = script[(step * 2 + blockIdx.x) * 64 + threadIdx.x], byte = order % 16;
            volatile char* bytes = reinterpret_cast<char*>(words);
            if (order / 16 == 1) global[4 + blockIdx.x * 64 + threadIdx.x] = bytes[byte];
            if (order / 16 == 2) global[4 + blockIdx.x * 64 + threadIdx.x] = *(volatile int*)&words[byte / 4];
            if (order / 16 == 3) bytes[byte] = 1;
            if (order / 16 == 4) *(volatile int*)&words[byte / 4] = 1;
            if (order / 16 == 5) atomicAdd(words + byte / 4, 1);
            if (barriers[step] == 1) __syncwarp(threadIdx.x % 32 < 16 ? 0xffff : 0xffff0000);
            if (barriers[step] == 2) __syncwarp();
            if (barriers[step] == 3) __syncthreads();
        }
    })";

    struct Deed {
        enum What { ReadByte = 1, ReadWord, WriteByte, WriteWord, Atomic };

        int step;
        int thread; ///< Of both blocks.
        int what;
        int byte;

        [[nodiscard]] int bytes() const {
            return what == ReadByte || what == WriteByte ? 1 << byte : 15 << byte / 4 * 4;
        }
    };

    /// The rule itself, for two deeds of which `first` is not the later.
    static bool race(const Deed& first, const Deed& second, const std::vector<int>& barriers, bool inShared) {
        const bool clash = (first.bytes() & second.bytes()) != 0 && first.thread != second.thread &&
                           std::max(first.what, second.what) >= Deed::WriteByte &&
                           std::min(first.what, second.what) < Deed::Atomic;
        if (first.thread / 64 != second.thread / 64)
            return clash && !inShared;
        for (int step = first.step; step < second.step; ++step)
            if (const int reach = 8 << barriers[step];
                barriers[step] > 0 && first.thread / reach == second.thread / reach)
                return false;
        return clash;
    }

    static void addFault(const char* name, const QString& body, const char* kind, int line,
                         const QString& words, const QString& before = {}) {
        QTest::newRow(name) << kernelWith(body, before) << QString(kind) << line << words;
    }

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void findsTheFault_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        addFault("a tally without atomics", "b[0] += a[i];", "race", 2, "updates get lost");
        addFault("blocks that write one element", "if (threadIdx.x == 3) b[7] = i;", "race", 2,
                 "Thread 3 of block 1 writes b[7] on line 2, and thread 3 of block 0 writes it");
        addFault("a read before another warp's write",
                 "__shared__ int s[2][32];\ns[i / 32 % 2][i % 32] = i;\nb[i] = s[1 - i / 32 % 2][a[i] % 32];",
                 "race", 3, "writes s[1][0] on line 3, and thread 0 of block 0 reads it on line 4");
        addFault("lanes that are trusted to keep step",
                 "__shared__ volatile int s[64];\ns[i % 64] = i; __syncthreads();\ns[i % 64] += s[i % 64 ^ "
                 "1];\nb[i] = s[i % 64];",
                 "race", 4, "need not run in step");
        addFault("a barrier missing at the end of a loop",
                 "__shared__ int s[64]; _Pragma(\"unroll 1\") for (int k = 0; k < a[2]; ++k) {\ns[i % 64] = "
                 "k;\n__syncthreads();\nb[i] += s[63 - i % 64]; }",
                 "race", 5, "Put another __syncthreads() after line 5");
        addFault("a writer that returns before the barrier",
                 "__shared__ int s[64]; s[i % 64] = i;\nif (i % 64 == 5) return;\n__syncthreads(); b[i] = "
                 "s[a[5]];",
                 "race", 4, "returned before the barrier");
        addFault("an atomic beside a plain read", "atomicAdd(b, 1);\nif (i == 127) b[1] = b[0];", "race", 3,
                 "atomically updates it on line 2");
        addFault("one past the end", "b[i] = a[i + 1];", "out-of-bounds", 2,
                 "Thread 63 of block 1 reads a[128], but the array goes from a[0] to a[127]");
        addFault("one before the start", "b[i] = a[i - 1];", "out-of-bounds", 2, "a[-1]");
        addFault("an unsigned index below zero", "b[i] = a[threadIdx.x - a[1]];", "out-of-bounds", 2,
                 "below zero");
        addFault("into the next shared array",
                 "__shared__ int s[64], t[64]; s[i % 64] = t[i % 64] = i; __syncthreads();\nb[i] = s[i % 64 "
                 "+ 1] + t[a[0]];",
                 "out-of-bounds", 3, "s[64]");
        addFault("dynamic shared memory without a size", "extern __shared__ int s[]; s[i % 64] = i;",
                 "out-of-bounds", 2, "raise shared-bytes");
        addFault("a local array",
                 "int own[8]; for (int k = 0; k < 8; ++k) own[k] = a[k];\nb[i] = own[a[i] % 9];",
                 "out-of-bounds", 3, "local arrays");
        addFault("a constant array", "b[i] = w[a[i]];", "out-of-bounds", 2, "w[3]",
                 "__constant__ int w[3] = {1, 2, 3};");
        addFault("a wild pointer", "*(int*)(0x1000L + 4 * a[i]) = 1;", "out-of-bounds", 2,
                 "0x1000, which belongs to no array");
        addFault("a write to an input", "const_cast<int*>(a)[i] = 1;", "out-of-bounds", 2,
                 "may only be read");
        addFault("a misaligned vector", "if (i == 0) *(int2*)b = *(const int2*)(a + a[3]);", "misaligned", 2,
                 "8 bytes at once from a[3]");
        addFault("a halo that nobody loads",
                 "__shared__ int s[65]; s[i % 64] = i; __syncthreads();\nb[i] = s[i % 64 + 1];",
                 "uninitialised", 3, "reads s[64]");
        addFault("what the block before has left",
                 "__shared__ int s[64]; if (i < 64) s[i] = i; __syncthreads();\nb[i] = s[63 - i % 64];",
                 "uninitialised", 3, "of block 1");
        addFault("bins that were not cleared",
                 "__shared__ int s[4]; atomicAdd(s + i % 4, 1); __syncthreads(); b[i] = s[a[1]];",
                 "uninitialised", 2, "atomically updates s[0]");
        addFault("a sum that starts nowhere",
                 "int sum; _Pragma(\"unroll 1\") for (int k = 0; k < a[4]; ++k) sum += a[k];\nb[i] = sum;",
                 "uninitialised", 3, "never set");
        addFault(
            "a gap in a local array",
            "int own[8]; for (int k = 0; k < a[7]; ++k) own[k] = k;\nconst int v = own[a[i] % 8];\nb[i] = v;",
            "uninitialised", 4, "read on line 3");
        addFault("a shuffle from a lane that has returned",
                 "if (i >= 100) return;\nconst int v = __shfl_down_sync(~0u, i, 1);\nb[i] = v;",
                 "uninitialised", 4, "shuffle on line 3");
        addFault("two barriers",
                 "if (i % 2) { atomicAdd(b, 1); __syncthreads(); b[i] = 1; } else {\nb[i + 1] = a[i]; "
                 "__syncthreads(); }",
                 "barrier", 2, "on line 3");
        addFault(
            "a shuffle that half the warp skips",
            "int v = a[i];\nif (i % 32 < 16) v += __shfl_xor_sync(~0u, v, 1);\n__syncthreads(); b[i] = v;",
            "barrier", 3, "waits on line 4 and never joins");
        addFault("a lane outside its own mask", "b[i] = __ballot_sync(0xffff, a[i]);", "barrier", 2,
                 "lane 16");
        addFault(
            "an outer loop that never ends",
            "while (a[1] > 0)\n_Pragma(\"unroll 1\") for (int k = 0; k < a[9]; ++k) atomicAdd(b + i, 1);",
            "endless", 2, "Thread 0 of block 0");
        addFault("endless recursion", "b[i] = f(a[i]);", "endless", 1, "calls deep in f",
                 "__device__ int f(int n) { return n < 0 ? 0 : f(n + 1) * f(n + 2) + 1; }");
        addFault("a flood of text", "for (int k = 0; k < 100000; ++k)\nprintf(\"%d\", k);", "endless", 3,
                 "five million calls");
        addFault("an assertion", "assert(a[i] != 70);", "assertion", 2,
                 "Thread 6 of block 1 finds that assert(a[i] != 70)");
    }

    void findsTheFault() {
        QFETCH(QString, code);
        QFETCH(QString, kind);
        QFETCH(int, line);
        QFETCH(QString, words);
        const std::vector<simt::Fault> faults = simulated(code, launchOf(2, 64)).findings().faults;
        QVERIFY(!faults.empty());
        VERIFY_CONTAINS(faults.front().text.c_str(), words);
        QCOMPARE(simt::kindName(faults.front().kind), kind);
        QVERIFY(faults.front().line == line || (kind == "barrier" && faults.front().otherLine == line));
    }

    void findsNoneInASoundKernel_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("threads that return early") << "__shared__ int s[64]; if (i % 64 >= 50) return; s[i % "
                                                      "64] = i; __syncthreads(); b[i] = s[49 - i % 64];";
        QTest::newRow("neighbouring bytes") << "reinterpret_cast<char*>(b)[i] = a[i];";
        QTest::newRow("lanes that __syncwarp parts")
            << "__shared__ int s[64]; s[i % 64] = i; __syncwarp(); const int v = s[i % 64 ^ 1]; "
               "__syncwarp(); s[i % 64] = v; __syncthreads(); b[i] = s[a[3]];";
        QTest::newRow("an order that passes through a third lane")
            << "volatile int* v = b + i / 32; const int l = i % 32; if (l == 0) *v = 1; if (l < 2) "
               "__syncwarp(3); if (l == 1 || l == 2) __syncwarp(6); if (l == 2) *v = 2;";
        QTest::newRow("a value that is unset only where it is unused")
            << "int v; if (a[i] % 3) v = a[i / 2]; __syncthreads(); if (b[i] + i % 3) b[i] = v;";
        QTest::newRow("a stray shuffle that nobody uses")
            << "if (i % 32 >= 16) return; int v = a[i]; for (int d = 8; d; d /= 2) v += "
               "__shfl_down_sync(0xffff, v, d); if (i % 32 == 0) b[i] = v;";
    }

    void findsNoneInASoundKernel() {
        QFETCH(QString, body);
        const simt::Findings findings = simulated(kernelWith(body), launchOf(2, 64)).findings();
        QVERIFY2(findings.faults.empty(),
                 findings.faults.empty() ? "" : findings.faults.front().text.c_str());
        QVERIFY(findings.counters.storeRequests > 0);
    }

    void anArrayWithoutValuesMustBeWrittenFirst() {
        simt::KernelLaunch launch = launchOf(2, 64);
        launch.arguments[1].initialised = false;
        QVERIFY(simulated(kernelWith("b[i] = i; __syncthreads(); atomicAdd(b + (i ^ 1), 1);"), launch)
                    .findings()
                    .faults.empty());
        const simt::Fault fault = simulated(kernelWith("b[i] += a[i];"), launch).findings().faults.at(0);
        QCOMPARE(std::tuple(fault.kind, fault.array, fault.times),
                 std::tuple(simt::Fault::Kind::Uninitialised, "b", 128));
    }

    void findsARaceExactlyWhereTheRuleHasOne() {
        std::mt19937 random(15);
        int racy = 0;
        constexpr int trials = 3000;
        for (int trial = 0; trial < trials; ++trial) {
            const bool inShared = trial % 2 == 0;
            std::vector<int> barriers(6);
            std::ranges::generate(barriers, [&] { return random() % 4; });
            std::vector<int> script(6 * 128);
            std::vector<Deed> deeds;
            const unsigned threads = 16U << random() % 4;
            for (int step = 0; step < 6; ++step)
                for (unsigned count = random() % 3; count > 0; --count) {
                    const int what = random() % 2 == 0 ? Deed::ReadWord : 1 + static_cast<int>(random() % 5);
                    const Deed deed{step, static_cast<int>(random() % threads), what,
                                    static_cast<int>(random() % 6)};
                    if (int& order = script[step * 128 + deed.thread]; order == 0) {
                        order = 16 * deed.what + deed.byte;
                        deeds.push_back(deed);
                    }
                }
            bool expected = false;
            for (std::size_t second = 0; second < deeds.size(); ++second)
                for (std::size_t first = 0; first < second; ++first)
                    expected = expected || race(deeds[first], deeds[second], barriers, inShared);
            racy += expected ? 1 : 0;
            const simt::Simulator simulator =
                simulated(QString(scripted).replace("%1;", inShared ? "shared;" : "global;"),
                          {.grid = {2},
                           .block = {64},
                           .arguments = {arrayOf("script", script), arrayOf("barriers", barriers),
                                         arrayOf("global", std::vector<int>(132))}});
            QVERIFY2(simulator.findings().faults.empty() != expected,
                     qPrintable(QString("trial %1").arg(trial)));
        }
        QVERIFY(racy > trials / 4 && racy < 3 * trials / 4);
    }
};

WARPFIELD_SUITE(SimulatorFaultsTest)
#include "simulator_faults_test.moc"
