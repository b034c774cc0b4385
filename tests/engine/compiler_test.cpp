// The compiler of users' kernels, and its messages.
#include "tests/support/sanitizers.h"
#include "tests/support/toolchain.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <array>
#include <future>

using namespace warpfield;

class CompilerTest : public QObject {
    Q_OBJECT

    static constexpr auto endlessTemplate = R"(
        template <int N, class T> struct F { static const int v = F<N - 1, T*>::v + F<N - 1, T[1]>::v; };
        template <class T> struct F<0, T> { static const int v = 1; };
        __global__ void k(int* a) { a[0] = F<60, int>::v; })";

    static QString signatureOf(const CompiledKernel& kernel) {
        QStringList parameters;
        for (const KernelParameter& parameter : kernel.parameters)
            parameters << (parameter.type + ' ' + parameter.name).trimmed();
        return kernel.name + '(' + parameters.join(", ") + ')';
    }

    static int childrenOfThisProcess() {
        int count = 0;
        for (const QFileInfo& process : QDir("/proc").entryInfoList({"[0-9]*"}, QDir::Dirs))
            if (test::contentsOf(process.filePath() + "/status")
                    .contains("\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + "\n"))
                ++count;
        return count;
    }

private slots:
    void ptxHasTheLinesOfTheSource() {
        NEED_NVRTC();
        const auto compilation = compileKernel({"#include <stdio.h>\n__global__ void k(float* a) {\n"
                                                "    a[0] = a[1] * a[2] + a[3];\n}\n"});
        QCOMPARE(test::messagesOf(*compilation), "");
        for (const char* part : {".target sm_80", ".file\t1 \"kernel.cu\"", ".loc\t1 3 5", "fma.rn.f32"})
            VERIFY_CONTAINS(compilation->ptx.c_str(), part);
    }

    void kernelsAreFound_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("signature");
        const auto row = [](const char* code, const char* entry, const char* signature) {
            QTest::newRow(signature) << code << entry << signature;
        };
        row("__global__ void k(const float* __restrict__ a, size_t) {}", "",
            "k(const float* a, unsigned long)");
        row("typedef double real; extern \"C\" __global__ void c(const real* a, int n) {}", "",
            "c(const double* a, int n)");
        row("__global__ void one() {} __global__ void two(float4 v) {}", "two", "two(float4 v)");
        row("namespace p { __global__ void __launch_bounds__(64) step(int n = 1) {} }", "step",
            "p::step(int n)");
        row("template <int N, class T> __global__ void sum(T* a) {}", "sum<2*128,short>",
            "sum<256, short>(short* a)");
        row("template <int N> __global__ void t() {} template __global__ void t<3>();", "t", "t<3>()");
        row("template <class A, class B> struct P {}; static __global__ void s(P<int, int>* p, bool b) {}",
            "", "s(P<int, int>* p, bool b)");
    }

    void kernelsAreFound() {
        NEED_NVRTC();
        QFETCH(QString, code);
        QFETCH(QString, entry);
        const auto compilation = compileKernel({code, entry});
        QVERIFY2(compilation->succeeded(), qPrintable(test::messagesOf(*compilation)));
        QTEST(signatureOf(compilation->kernel()), "signature");
        VERIFY_CONTAINS(compilation->ptx.c_str(), (".entry " + compilation->kernel().symbol).c_str());
    }

    void parametersTellTheirScalars() {
        NEED_NVRTC();
        const auto compilation =
            compileKernel({"__global__ void k(const double* a, uint8_t* b, int n, float2* v) {}"});
        const std::vector<KernelParameter>& all = compilation->kernel().parameters;
        QVERIFY(all[0].isPointer && all[0].type == "const double*" && all[0].scalar == simt::Scalar::F64);
        QVERIFY(all[1].isPointer && all[1].type == "unsigned char*" && all[1].scalar == simt::Scalar::U8);
        QVERIFY(!all[2].isPointer && all[2].scalar == simt::Scalar::I32);
        QVERIFY(all[3].isPointer && !all[3].scalar);
    }

    void arraysHaveTheirShapes() {
        NEED_NVRTC();
        const auto compilation = compileKernel({R"(
            #define TILE 8 // __shared__ int commented[2];
            constexpr int halo = 1;
            typedef double real;
            __constant__ float weights[3][3] = {{1, 2}, {3}}, bias[] = {1, 2};
            __device__ unsigned count;
            __device__ float twice(float x) { return 2 * x; }
            __global__ void before() { __shared__ int tile[5]; }
            template <int N> __global__ void k() {
                __shared__ real tile[TILE + 2 * halo][N + 1];
                extern __shared__ __align__(16) short dynamic[];
                __shared__ float4 vectors[4];
            }
            __global__ void after() { __shared__ int tile[7]; })",
                                                "k<32>"});
        using enum simt::Scalar;
        const std::map<std::string, simt::ArrayShape> expected{{"weights", {F32, {3, 3}}},
                                                               {"bias", {F32, {2}}},
                                                               {"count", {U32, {1}}},
                                                               {"tile", {F64, {10, 33}}},
                                                               {"dynamic", {I16, {}}}};
        QCOMPARE(compilation->shapes.size(), expected.size());
        for (const auto& [name, shape] : expected) {
            QCOMPARE(compilation->shapes.at(name).type, shape.type);
            QCOMPARE(compilation->shapes.at(name).sides, shape.sides);
        }
    }

    void theUsualHeadersDoNoHarm() {
        NEED_NVRTC();
        const auto compilation = compileKernel({R"(
            #include <cuda_runtime.h>
            #include "device_launch_parameters.h"
            #include <algorithm>
            #include <cassert>
            #include <cmath>
            #include <cstdint>
            #include <float.h>
            #include <iostream>
            #include <limits>
            #include <vector>
            #define M_E 2.718
            using namespace std;
            static_assert(sizeof(uint32_t) == 4 && sizeof(std::int64_t) == 8 && sizeof(std::size_t) == 8);
            static_assert(numeric_limits<int>::min() == INT_MIN && numeric_limits<uint8_t>::max() == 255);
            static_assert(numeric_limits<float>::lowest() == -FLT_MAX && M_E == 2.718);
            static_assert(is_same_v<decltype(sqrt(2)), double> && is_same_v<decltype(std::fmax(1.0f, 0)), float>);
            constexpr float worst = INFINITY;
            __global__ void k(float* a, volatile float* b, int n) {
                assert(n < INT_MAX);
                a[0] = std::sqrt(a[1]) + pow(2, n) + min(a[2], worst) + std::max(a[3], a[4]) + std::abs(a[5]) * M_PI;
                b[0] += isnan(a[0]) ? NAN : fmax(a[0], 0.0);
                std::printf("%d\n", n);
            })"});
        QCOMPARE(test::messagesOf(*compilation), "");
        QVERIFY(compilation->succeeded());
    }

    void diagnosticsHaveTheirPlaces() {
        NEED_NVRTC();
        const auto compilation =
            compileKernel({"__global__ void k(float* a) {\n    int unused;\n\ta[0] = b;\n}\n"});
        QVERIFY(!compilation->succeeded());
        QCOMPARE(compilation->diagnostics.size(), 2);
        const auto& [error, warning] = std::tie(compilation->diagnostics[0], compilation->diagnostics[1]);
        QCOMPARE(std::tie(error.severity, error.line, error.column),
                 std::tuple(Diagnostic::Severity::Error, 3, 9));
        QCOMPARE(error.text, R"(identifier "b" is undefined)");
        QCOMPARE(std::tie(warning.severity, warning.line, warning.column),
                 std::tuple(Diagnostic::Severity::Warning, 2, 9));
    }

    void mistakesAreExplained_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& code, const char* message, const char* entry = "") {
            QTest::newRow(message) << code << entry << message;
        };
        row("", "0: This file has no kernel.");
        row("template <int N> __global__ void k() {}", "name an instance");
        row("__global__ void a() {} __global__ void b() {}", "several kernels: a, b.");
        row("__global__ void a() {}", "no kernel called b. It has a.", "b");
        row("__global__ void a() {}", "no kernel called a<1>.", "a<1>");
        row("__global__ void a() {}", "The entry b<1> is no kernel", "b<1>");
        row("__global__ void a() {}", "The entry must be the name", "a<1>\n#error");
        row("__global__ void k(int* a) {\n a[0] = 1\n}",
            "3: expected a \";\" at the end of the statement before");
        row("__global__ void k() {\n\n", "2: expected a \"}\" before the end of the file");
        row("struct S {};\n__global__ void k(S* s) {\n std::min(s[0], s[1]);\n}",
            "3: no operator \"<\" matches");
        row("\nfloat half(float x) {\n return x / 2;\n}", "2: half is a host function.");
        row("int total;", "1: This is a host variable");
        row("__global__ void k(int* a) { cudaFree(a); }", "1: Leave out cudaFree.");
        row("__device__ int f(); __global__ void k(int* a) { *a = f(); }", "The function f is called, but");
        row("#include <cooperative_groups.h>", "does not have cooperative groups");
        row("#include <cuda_fp16.h>", "does not have half precision");
        row("#include <thrust/sort.h>", "does not have Thrust");
        row("#include <cub/cub.cuh>", "does not have CUB");
        row("#include <curand_kernel.h>", "does not have cuRAND");
        row("template <int N> struct F { static const int v = F<N + 1>::v; }; const int v = F<0>::v;",
            "never finishes");
        row("__global__ void k(int* a) { __shared__ int s[20000]; s[*a] = 1; *a = s[3]; }",
            "80,000 bytes of shared memory");
        row("__global__ void k(int* a) { int own[1 << 20]; own[a[0]] = 1; *a = own[a[1]]; }",
            "4 MiB of local arrays");
        row(QString(mostSourceBytes + 1, ' '), "may have 256 KiB");
        row(QString(mostSourceLines + 1, '\n'), "may have 16,000 lines");
        row(QString(1, QChar::Null), "not plain text");
    }

    void mistakesAreExplained() {
        NEED_NVRTC();
        QFETCH(QString, code);
        QFETCH(QString, entry);
        QFETCH(QString, message);
        const auto compilation = compileKernel({code, entry});
        QVERIFY(!compilation->succeeded());
        VERIFY_CONTAINS(test::messagesOf(*compilation), message);
    }

    void aWholeProgramIsToldWhatToLeaveOut() {
        NEED_NVRTC();
        const auto compilation = compileKernel({R"(#include <vector>
            __global__ void k(float* a) { a[0] = 1; }
            void launch(float* a) { k<<<1, 1>>>(a); }
            int main() {
                std::vector<float> host(1); // }
                float* a;
                cudaMalloc(&a, 4);
                launch(a);
            })"});
        QCOMPARE(compilation->diagnostics.size(), 2);
        VERIFY_CONTAINS(test::messagesOf(*compilation), "3: Leave out launch, line 3.");
        VERIFY_CONTAINS(test::messagesOf(*compilation), "4: Leave out main, lines 4 to 9.");
    }

    void noOtherFileCanBeIncluded() {
        NEED_NVRTC();
        const QTemporaryDir folder;
        const QString file = test::writeFile(folder.filePath("answer.h"), "__global__ void secret() {}\n");
        for (const QString spelling : {"#include \"%1\"", "#include <%1>", "#include \"../../../../../..%1\"",
                                       "#define F \"%1\"\n#include F", "#inc\\\nlude \"%1\"",
                                       "%:include \"%1\"", "#include_next \"%1\"", "#embed \"%1\""}) {
            const auto compilation = compileKernel({spelling.arg(file)});
            QVERIFY2(!compilation->succeeded(), qPrintable(spelling));
            VERIFY_CONTAINS(test::messagesOf(*compilation), "cannot be included");
        }
        const QString asking = "#if !__has_include(\"%1\")\n__global__ void unseen() {}\n#endif";
        QVERIFY(compileKernel({asking.arg(file)})->succeeded());
    }

    void endlessCompilationsAreStopped() {
        NEED_NVRTC();
        const QString macroBomb = "#define A(x) x x x x x x x x x x\n"
                                  "__global__ void k(int* a) { A(A(A(A(A(A(A(A(A(A(A(A(++*a;)))))))))))) }";
        for (const QString& code : {QString(endlessTemplate), macroBomb})
            VERIFY_CONTAINS(test::messagesOf(*compileKernel({code})), "The compiler was stopped");
        QVERIFY(compileKernel({"__global__ void afterBombs() {}"})->succeeded());
    }

    void cancellingLeavesNoChild() {
        NEED_NVRTC();
        const Progress impatient([](const char*, double) { throw Cancelled(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, compileKernel({endlessTemplate}, impatient));
        QCOMPARE(childrenOfThisProcess(), 0);
    }

    void threadsCompileTogetherAndAnswersAreKept() {
        NEED_NVRTC();
        const auto sourceOf = [](int number) {
            return KernelSource{QString("__global__ void k%1() {}").arg(number)};
        };
        std::array<std::future<std::shared_ptr<const Compilation>>, 3> jobs;
        for (int number = 0; auto& job : jobs)
            job = std::async(std::launch::async,
                             [source = sourceOf(number++)] { return compileKernel(source); });
        for (int number = 0; auto& job : jobs) {
            const auto compilation = job.get();
            QCOMPARE(compilation->kernel().name, QString("k%1").arg(number));
            QCOMPARE(compileKernel(sourceOf(number++)), compilation);
        }
        if (test::sanitizerTakesMemory && childrenOfThisProcess() == 0)
            QSKIP("The sanitizer makes the compiler's child too large to be kept.");
        QCOMPARE(childrenOfThisProcess(), 1);
    }

    void aMissingCompilerIsNoticed() {
        const QTemporaryDir empty;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("WARPFIELD_NVRTC", empty.path());
        QProcess search;
        search.setProcessEnvironment(environment);
        search.start(QCoreApplication::applicationFilePath(), {"--child-process", "find-nvrtc"});
        QVERIFY(search.waitForFinished(test::patienceMilliseconds()));
        QCOMPARE(search.exitCode(), 1);
        VERIFY_CONTAINS(search.readAllStandardError(), "libnvrtc.so.13, is not there");
    }
};

WARPFIELD_SUITE(CompilerTest)
#include "compiler_test.moc"
