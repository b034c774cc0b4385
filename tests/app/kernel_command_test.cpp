#include "tests/support/classroom.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace warpfield;

class KernelCommandTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;

    [[nodiscard]] test::Outcome run(const QString& arguments) const {
        return test::runProgram(arguments, folder_->path());
    }
    [[nodiscard]] QByteArray contents(const QString& name) const {
        return test::contentsOf(folder_->filePath(name));
    }

    /// `body` is on line 4.
    void writeKernel(const QString& name, const QString& body, const QString& before = {}) const {
        test::writeFile(folder_->filePath(name),
                        (before +
                         "__global__ void k(const float* a, float* b, int nx, int ny) {\n"
                         "    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * "
                         "blockDim.y + threadIdx.y;\n"
                         "    const int i = y * nx + x;\n    " +
                         body + "\n}\n")
                            .toUtf8());
    }

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void init() {
        folder_.emplace();
        writeKernel("mine.cu", "if (x < nx && y < ny) b[i] = a[i];");
        test::writeFile(folder_->filePath("scene.toml"), R"toml(
            simulation = "kernel"
            code = "mine.cu"
            size = "64x32"
            block = "32x8"
            arguments = ["const float a[nx*ny] = i", "float b[nx*ny] = 0", "int nx = nx", "int ny = ny"]
        )toml");
    }

    void countersFollowTheAccesses_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("counter");
        QTest::addColumn<int>("count");
        const QString tile = "__shared__ float t[32][%1]; t[threadIdx.x][threadIdx.y] = a[i]; b[i] = "
                             "t[threadIdx.x][threadIdx.y] + 1; __syncthreads();";
        QTest::newRow("a copy") << "b[i] = a[i];"
                                << "load_sectors" << 64 * 4;
        QTest::newRow("a shifted row") << "if (x < 32) b[i] = a[i + 1];"
                                       << "load_sectors" << 32 * 5;
        QTest::newRow("a transposition") << "b[x * ny + y] = a[i];"
                                         << "store_sectors" << 64 * 32;
        QTest::newRow("a tile") << ("volatile " + tile).arg(32) << "bank_conflicts" << 64 * 31 * 2;
        QTest::newRow("a padded tile") << ("volatile " + tile).arg(33) << "bank_conflicts" << 0;
        QTest::newRow("a sum") << "float s = 1; for (int d = 16; d > 0; d /= 2) s += __shfl_down_sync(~0u, "
                                  "s, d); if (x % 32 == 0) atomicAdd(b, s);"
                               << "global_atomics" << 64;
    }

    void countersFollowTheAccesses() {
        QFETCH(QString, body);
        QFETCH(QString, counter);
        writeKernel("other.cu", body);
        for (const Processor processor : test::processors()) {
            const test::Outcome outcome =
                run(QString("run scene.toml --code other.cu --json --device ") + test::nameOf(processor));
            VERIFY_DONE(outcome);
            const QJsonObject json = outcome.json();
            QTEST(json["counters"][counter].toInt(-1), "count");
            QCOMPARE(json["passed"], true);
            QCOMPARE(json["values_checked"], false);
            QCOMPARE(json["faults"], QJsonArray());
            QCOMPARE(json["warnings"], QJsonArray());
            QVERIFY(json["registers"].toInt() > 0 && json["seconds"].toDouble() > 0 &&
                    !json["lines"].toArray().empty());
        }
    }

    void aFaultGivesItsKindAndLineAndStatusOne_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("kind");
        QTest::newRow("in place") << "if (x > 0) b[i] = b[i - 1] + 1;"
                                  << "race";
        QTest::newRow("no barrier")
            << "__shared__ float t[8][32]; t[y % 8][x % 32] = a[i]; b[i] = t[7 - y % 8][x % 32];"
            << "race";
        QTest::newRow("one too far") << "b[i] = a[i + 1];"
                                     << "out-of-bounds";
        QTest::newRow("a vector") << "b[i] = reinterpret_cast<const float2*>(a + 1)[0].x * "
                                     "reinterpret_cast<const double*>(a + 1)[0];"
                                  << "misaligned";
        QTest::newRow("never written") << "volatile __shared__ float t[32]; b[i] = t[x % 32];"
                                       << "uninitialised";
        QTest::newRow("an endless loop") << "while (*(volatile const float*)a == 0) {}"
                                         << "endless";
        QTest::newRow("a wild pointer") << "*reinterpret_cast<float*>(4096L * nx) = 1;"
                                        << "out-of-bounds";
    }

    void aFaultGivesItsKindAndLineAndStatusOne() {
        QFETCH(QString, body);
        QFETCH(QString, kind);
        writeKernel("mine.cu", body);
        for (const Processor processor : test::processors()) {
            const test::Outcome outcome =
                run(QString("run scene.toml --json --device ") + test::nameOf(processor));
            QVERIFY2(outcome.status == 1, qPrintable(outcome.errors));
            const QJsonObject json = outcome.json();
            QCOMPARE(json["passed"], false);
            QCOMPARE(json["faults"][0]["kind"], kind);
            QCOMPARE(json["faults"][0]["line"], 4);
            QVERIFY(!json["faults"][0]["text"].toString().isEmpty());
        }
    }

    void runawaysEndWithAMessage_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("recursion")
            << "__device__ int f(const volatile float* a) { return *a == 0 ? f(a) ^ f(a) * 3 : 1; }\n"
            << "b[i] = f(a);" << 1 << "mine.cu:1: endless";
        QTest::newRow("a huge local array")
            << ""
            << "volatile float t[1 << 28]; t[i] = 1; b[i] = t[x];" << 2 << "local";
        QTest::newRow("a huge shared array")
            << ""
            << "__shared__ float t[1 << 28]; t[i] = 1; b[i] = t[x];" << 2 << "shared";
        QTest::newRow("a flood") << ""
                                 << "for (int j = 0; j < 50; ++j) printf(\"%100d\\n\", j);" << 0
                                 << "calls of printf was left out";
        QTest::newRow("a template")
            << "template <int n, class T> struct Both { static const int size = Both<n - 1, T*>::size + "
               "Both<n - 1, T[1]>::size; };\n"
               "template <class T> struct Both<0, T> { static const int size = 0; };\n"
            << "b[i] = Both<60, int>::size;" << 2 << "mine.cu";
    }

    void runawaysEndWithAMessage() {
        QFETCH(QString, before);
        QFETCH(QString, body);
        QFETCH(QString, message);
        writeKernel("mine.cu", body, before);
        for (const Processor processor : test::processors()) {
            const test::Outcome outcome = run(QString("run scene.toml --device ") + test::nameOf(processor));
            VERIFY_CONTAINS(outcome.out + outcome.errors, message);
            QTEST(outcome.status, "status");
            QVERIFY(outcome.out.size() < 4 << 20);
        }
    }

    void whatCannotRunHasStatusTwo() {
        writeKernel("typo.cu", "c[i] = 1;");
        for (const auto& [flags, cause] :
             {std::pair{"--code typo.cu", "typo.cu:4:"},
              {"--code typo.cu --sweep block=32,64", "typo.cu:4:"},
              {"--solution typo.cu", "scene's solution"},
              {"--arguments \"float b[nx] = 0\"", "Declare it as __global__ void k(float* b)."},
              {"--entry other", "other"},
              {"--size 20000x20000", "limit of"},
              {"--probe 64,0", "from 0 to 63"},
              {"--launch cooperative", "sync, stream or graph"}}) {
            const test::Outcome outcome = run(QString("run scene.toml ") + flags);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.errors, cause);
        }
    }

    void withoutACompilerTheRemedyIsNamed() {
        const test::Outcome outcome =
            test::runProgram("run kernel", {}, {"WARPFIELD_NVRTC=" + folder_->path()});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors, "libnvrtc");
    }

    void wrongValuesAndMissedLimitsHaveStatusOne() {
        writeKernel("half.cu", "if (x < 32) b[i] = a[i];");
        const test::Outcome wrong = run("run scene.toml --solution mine.cu --code half.cu --json");
        QCOMPARE(wrong.status, 1);
        QCOMPARE(wrong.json()["mismatches"], 32 * 32);
        VERIFY_CONTAINS(wrong.errors, "b[32] (column 32, row 0)");

        const test::Outcome missed = run("run scene.toml --limits \"load_sectors < nx\"");
        QCOMPARE(missed.status, 1);
        VERIFY_CONTAINS(missed.out, "256 against 64");
    }

    void theFieldIsWrittenInItsOwnType() {
        test::writeFile(folder_->filePath("bytes.cu"),
                        "__global__ void k(unsigned char* b, long long* c) { b[5] = 200; }");
        const QString command = "run scene.toml --code bytes.cu --size 3x2 --block 1 --grid 1 --arguments "
                                "\"unsigned char b[nx*ny] = i\" "
                                "--arguments \"long long c[1] = 9007199254740993\" ";
        const test::Outcome outcome =
            run(command +
                "--field b.npy --field b.csv --field b.vti --field b.png --bare bare.png --probe 2,1 --json");
        VERIFY_DONE(outcome);
        QVERIFY(contents("b.npy").contains("'<u1', 'fortran_order': False, 'shape': (2, 3)"));
        QCOMPARE(contents("b.npy").mid(128), QByteArray::fromHex("0001020304c8"));
        VERIFY_CONTAINS(contents("b.csv"), "1,3,4,200");
        VERIFY_CONTAINS(contents("b.vti"), "UInt8");
        QVERIFY(!QImage(folder_->filePath("b.png")).isNull());
        QCOMPARE(QImage(folder_->filePath("bare.png")).size(), QSize(3, 2));
        QCOMPARE(outcome.json().value("probes")[0]["value"], 200);

        QCOMPARE(run(command + "--array c --field c.csv").status, 0);
        VERIFY_CONTAINS(contents("c.csv"), "0,9007199254740993");
    }

    void aSweepHasAColumnForEachCounter() {
        const test::Outcome outcome = run("run scene.toml --device cpu --sweep block=32x8,4x8");
        QCOMPARE(outcome.status, 0);
        const QList<test::MarkRow> rows = test::rowsOfSheet(outcome.out);
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0]["load_sectors"], "256");
        QCOMPARE(rows[1]["load_sectors"], "512");
        QCOMPARE(rows[0]["timed_on"], "simulator");
    }

    void aHandInHoldsTheCodeAndIsReproducedAfterAMove() {
        writeKernel("answer.cu", "b[i] = a[i];");
        writeKernel("mine.cu", "b[i] = 1; // ''' \\ <script>");
        const test::Outcome first = run("run scene.toml --solution answer.cu --report out --json");
        QCOMPARE(first.status, 1);
        QCOMPARE(contents("out/kernel.cu"), contents("mine.cu"));
        VERIFY_CONTAINS(contents("out/verdict.txt"), "load_sectors");
        VERIFY_CONTAINS(contents("out/index.html"), "&lt;script&gt;");

        QDir folder(folder_->path());
        QVERIFY(folder.remove("mine.cu") && folder.remove("answer.cu") && folder.rename("out", "moved"));
        const QJsonObject again = run("run moved/scene.toml --json").json();
        for (const char* key : {"checksum", "verdict", "mismatches", "counters"})
            QCOMPARE(again[key], first.json().value(key));
    }

    void aRepeatedLaunchHasAHistoryAndAClip() {
        const test::Outcome outcome = run(
            "run kernel-jacobi --size 9 --report-every 10 --history h.csv --clip c.gif --frames 3 --json");
        VERIFY_DONE(outcome);
        QCOMPARE(outcome.json()["converged"], true);
        QVERIFY(contents("h.csv").startsWith("launch,change,seconds"));
        QVERIFY(contents("c.gif").startsWith("GIF"));
    }

    void aLessonCanClaimACounter() {
        test::writeFile(folder_->filePath("lesson.toml"), R"toml(
            title = "Sectors"
            summary = "What a copy costs."
            [[step]]
            title = "A copy"
            scene = "kernel"
            set = { size = "64x32", code = "mine.cu" }
            text = "It loads {load_sectors} sectors."
            claim = "load_sectors == 256"
        )toml");
        const test::Outcome outcome = run("lesson lesson.toml --check");
        VERIFY_DONE(outcome);
        VERIFY_CONTAINS(outcome.out, "256");
    }

    void anExerciseIsListedStartedAndChecked() {
        VERIFY_CONTAINS(run("list exercises").out, "exercise-transpose");
        QVERIFY(!run("list").out.contains("exercise-transpose"));
        VERIFY_CONTAINS(run("list exercise-fill --starter start.cu --with-hints").out, "Hint: ");
        QCOMPARE(run("run exercise-fill --code start.cu").status, 1);

        const QByteArray mine = contents("mine.cu");
        QCOMPARE(run("list exercise-fill --starter mine.cu").status, 2);
        QCOMPARE(contents("mine.cu"), mine);
    }
};

WARPFIELD_SUITE(KernelCommandTest)
#include "kernel_command_test.moc"
