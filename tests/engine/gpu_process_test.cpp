// A user's kernel on the GPU, in a child process.
#include "engine/simulations/kernel/toolchain/gpu_process.h"
#include "engine/simulations/kernel/toolchain/ptx_text.h"
#include "tests/support/simulated_kernel.h"
#include "tests/support/toolchain.h"

#include <QRegularExpression>

#define NEED_NVRTC_AND_GPU()                                                                                 \
    NEED_NVRTC();                                                                                            \
    if (!test::hasGpu())                                                                                     \
    QSKIP("There is no GPU.")

using namespace warpfield;

class GpuProcessTest : public QObject {
    Q_OBJECT

    using Kind = simt::Argument::Kind;

    static GpuProcess onGpu(const QString& code, simt::KernelLaunch launch) {
        const auto compilation = compileKernel({.code = code, .capability = capabilityForGpu()});
        if (!compilation->succeeded())
            throw InputError(test::messagesOf(*compilation).toStdString());
        launch.entry = compilation->kernel().symbol;
        return {compilation->ptx, launch};
    }

    static QString failureOf(const std::function<void()>& action) {
        try {
            action();
        } catch (const RunError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void roundingIsMadeExplicit() {
        QCOMPARE(withExplicitRounding("mul.f32 a; @%p add.ftz.sat.f32 b;sub.f64 c;"),
                 "mul.rn.f32 a; @%p add.rn.ftz.sat.f32 b;sub.rn.f64 c;");
        const QString others =
            "add.rz.f32 a; atom.global.add.f32 b; add.s32 c; fma.rn.f32 d; mul.wide.s32 e;";
        QCOMPARE(withExplicitRounding(others), others);
    }

    void withoutAGpuItIsRefused() {
        if (test::hasGpu())
            QSKIP("There is a GPU.");
        VERIFY_CONTAINS(test::refusalOf([] { const GpuProcess gpu("", {}); }), "The GPU cannot be used");
    }

    void everyModeSwapsAlike() {
        NEED_NVRTC_AND_GPU();
        GpuProcess gpu = onGpu("__global__ void k(const float* a, float* b, float step) {"
                               "    b[threadIdx.x] = a[threadIdx.x] + step + size_t(a) % 256; }",
                               {.block = {2},
                                .arguments = {test::arrayOf<float>("a", {0, 10}, Kind::ConstArray),
                                              test::arrayOf<float>("b", {-1, -1}),
                                              test::arrayOf<float>("step", {1}, Kind::Value)},
                                .swap = {{0, 1}}});
        for (const Launch mode : {Launch::Graph, Launch::Sync, Launch::Stream, Launch::Graph})
            for (const int count : {1, 3, 3, 600}) {
                QVERIFY(gpu.run(count, mode) > 0);
                const auto made = static_cast<float>(gpu.launches());
                QCOMPARE(test::valuesOf<float>(gpu.read(0)), (std::vector{made - 1, made + 9}));
                QCOMPARE(test::valuesOf<float>(gpu.arguments()[1].bytes), (std::vector{made, made + 10}));
            }
    }

    void timingLeavesTheRunAsItWas() {
        NEED_NVRTC_AND_GPU();
        GpuProcess gpu = onGpu(R"(namespace n { __constant__ float weights[2]; }
            __device__ int calls = 5;
            __global__ void k(float* a) { a[0] += n::weights[1]; a[1] = ++calls; printf("call %d\n", calls); })",
                               {.arguments = {test::arrayOf<float>("weights", {2, 3}, Kind::ConstantMemory),
                                              test::arrayOf<float>("a", {1, 0})}});
        gpu.run(1, Launch::Sync);
        QVERIFY(gpu.timeLaunch() > 0);
        QVERIFY(gpu.timeCopy(1 << 20) > 0);
        gpu.run(1, Launch::Graph);
        QCOMPARE(test::valuesOf<float>(gpu.read(1)), (std::vector{7.0F, 7.0F}));
        QCOMPARE(gpu.printed(), "call 6\ncall 7\n");
    }

    // The square of 1 + 2⁻¹² is 1 + 2⁻¹¹ + 2⁻²⁴, whose last term only a fused multiply-add keeps.
    void theDriverFusesNothing() {
        NEED_NVRTC_AND_GPU();
        GpuProcess gpu =
            onGpu(R"(__global__ void k(float* a) {
                asm("{ .reg .f32 t; mul.f32 t, %1, %1; sub.f32 %0, t, %2; }" : "=f"(a[2]) : "f"(a[0]), "f"(a[1]));
                a[3] = fmaf(a[0], a[0], -a[1]); })",
                  {.arguments = {test::arrayOf<float>("a", {1 + 0x1p-12F, 1 + 0x1p-11F, 9, 9})}});
        gpu.run(1, Launch::Sync);
        QVERIFY(test::valuesOf<float>(gpu.read(0))[2] == 0);
        QVERIFY(test::valuesOf<float>(gpu.read(0))[3] == 0x1p-24F);
    }

    void anotherKernelIsLoadedInPlace() {
        NEED_NVRTC_AND_GPU();
        GpuProcess gpu = onGpu("__global__ void k() {}", {});
        const auto recursive = compileKernel(
            {.code = "__device__ float f(int n) { return n == 0 ? 0 : fmaxf(f(n - 1), f(0)) + 1; }"
                     "__global__ void k(float* a) { a[99999] = f(a[0]); }",
             .capability = capabilityForGpu()});
        simt::KernelLaunch launch{.entry = recursive->kernel().symbol};
        VERIFY_CONTAINS(test::refusalOf([&] { gpu.load(recursive->ptx, launch); }), "do not fit");
        launch.arguments = {test::arrayOf<float>("a", std::vector(100'000, 100.0F))};
        launch.arguments[0].bytes.back() = {};
        // It is as if the compiler were newer than the driver.
        gpu.load(QString(recursive->ptx.c_str())
                     .replace(QRegularExpression(R"(\.version .*)"), ".version 9.9")
                     .toStdString(),
                 launch);
        gpu.run(1, Launch::Sync);
        QCOMPARE(test::valuesOf<float>(gpu.read(0)).back(), 100.0F);
    }

    void aFloodOfPrintfIsCutOff() {
        NEED_NVRTC_AND_GPU();
        GpuProcess gpu = onGpu(R"(__global__ void k() { printf("%60d\n", threadIdx.x); })",
                               {.grid = {10'000}, .block = {256}});
        gpu.run(2, Launch::Sync);
        QVERIFY(gpu.printed().size() > 60'000 && gpu.printed().size() <= 65'536);
    }

    void aFaultEndsOnlyTheChild_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        QTest::newRow("stray write") << "a[1L << 40] = 1;"
                                     << "not its own";
        QTest::newRow("misaligned") << "*(double*)(a + 1) = 1;"
                                    << "no multiple";
        QTest::newRow("trap") << "__trap();"
                              << "__trap()";
        QTest::newRow("assert") << "assert(a[0] == 1);"
                                << "failed an assert";
        QTest::newRow("endless recursion") << "a[1] = deep(a);"
                                           << "recursion";
        // It would end by itself after about a minute.
        QTest::newRow("long loop") << "for (long t = clock64(); clock64() - t < 1e11;) {}"
                                   << "a loop that never ends";
    }

    void aFaultEndsOnlyTheChild() {
        NEED_NVRTC_AND_GPU();
        QFETCH(QString, body);
        QFETCH(QString, message);
        const simt::KernelLaunch launch{.arguments = {test::arrayOf<float>("a", {0, 0, 0, 0})}};
        GpuProcess gpu =
            onGpu("__device__ float deep(volatile float* a) { return *a ? 0 : sinf(deep(a)) + *a; }"
                  "__global__ void k(float* a) {" +
                      body + "}",
                  launch);
        VERIFY_CONTAINS(failureOf([&] { gpu.run(1, Launch::Stream); }), message);
        VERIFY_CONTAINS(failureOf([&] { gpu.read(0); }), message);

        GpuProcess next = onGpu("__global__ void k(float* a) { a[0] = 1; }", launch);
        next.run(1, Launch::Sync);
        QCOMPARE(test::valuesOf<float>(next.read(0))[0], 1.0F);
    }
};

WARPFIELD_SUITE(GpuProcessTest)
#include "gpu_process_test.moc"
