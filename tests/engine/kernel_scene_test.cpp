// The settings of a kernel's scene: what they refuse, how they are saved, and what reaches the kernel.
#include "engine/simulations/kernel/settings.h"
#include "tests/support/kernel_scenes.h"
#include "tests/support/suite.h"
#include "tests/support/toolchain.h"

#include <QTemporaryDir>

#include <set>

namespace warpfield::test::kernel_scenes {

class KernelSceneTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void badSettingsNameTheirCause_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("cause");
        for (const auto& [key, typed, cause] :
             {std::tuple{"size", "0", "least value, 1"},
              {"size", "2x2x2", "one or two"},
              {"size", "1e9", "more than the limit of 256 MiB"},
              {"block", "16x16x8", "limit of 1024 threads"},
              {"block", "1x1x128", "64"},
              {"grid", "1x1x1x1", "at most three"},
              {"grid", "n/bx", "no name \"n\""},
              {"grid", "nx/1000", "is 0 at size 100x1"},
              {"grid", "1e9", "threads, which is more than the limit"},
              {"shared-bytes", "1e6", "49,152"},
              {"arguments", "float* a", "neither a value"},
              {"arguments", "float4 a[nx]", "float a[4*nx]"},
              {"arguments", "int n", "needs \"=\""},
              {"arguments", "const float a[nx]", "needs \"=\""},
              {"arguments", "int n = 1; float n = 2", "the name n"},
              {"arguments", "int n = i", "no name \"i\""},
              {"arguments", "unsigned char a[nx] = 3*i", "a[86] would be 258"},
              {"arguments", "float a[nx] = sqrt(-1)", "NaN"},
              {"arguments", "float a[1e9][1e9]", "more than the limit"},
              {"arguments", "constant float w[20000] = 0", "constant memory"},
              {"limits", "bank_conflicts", "not one comparison"},
              {"limits", "bank_conflict == 0", "nearest is \"bank_conflicts\""},
              {"swap", "a", "two arrays"},
              {"swap", "a n", "no array n"},
              {"array", "c", "no array c"},
              {"precision", "double", "in its code"},
              {"code", "no-such-file.cu", "cannot read no-such-file.cu"}})
            QTest::addRow("%s %s", key, typed) << key << typed << cause;
    }

    void badSettingsNameTheirCause() {
        QFETCH(QString, key);
        QFETCH(QString, typed);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(test::refusalOf([&] { const Session session(rowScene({{key, typed}})); }), cause);
    }

    void aLimitOnAMissingSolutionIsRefused() {
        const Settings scene =
            rowScene({{"solution", "none"}, {"limits", "registers <= solution_registers"}});
        VERIFY_CONTAINS(test::refusalOf([&] { const Session session(scene); }), "needs a solution");
    }

    void oneNumberKeepsTheShapeOfASize() {
        QCOMPARE(valueText(rowScene({{"size", "7"}}), "size"), "7x1");
        QCOMPARE(valueText(test::scene("kernel-jacobi", "size=7"), "size"), "7x7");
    }

    void anyTextSurvivesASavedScene_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << "a \"b\" \\ \\n\n\tc; d\n";
        QTest::newRow("three quotes") << "// ''' and \"\"\"\n'";
        QTest::newRow("a first empty line") << "\n\nx = 1";
        QTest::newRow("control characters") << QString("a\r\nb\x01\x7f") + QChar(0) + "\n";
        QTest::newRow("other scripts") << "// π ≤ 4 \u2028 \u00a0 😀\n";
        QTest::newRow("many dots") << "a" + QString(".b").repeated(40) + "\n";
        QTest::newRow("one line") << "__global__ void k() {}";
    }

    void anyTextSurvivesASavedScene() {
        QFETCH(QString, text);
        const QTemporaryDir folder;
        Settings scene = rowScene({{"code", text}, {"solution", text}});
        const QStringList hints{"One; two, \"three\".", "for (;;) {\n}"};
        scene.as<KernelSettings>().hints = hints;
        saveScene(scene, folder.filePath("a.toml"));
        const Settings reopened = loadScene(folder.filePath("a.toml"));
        QCOMPARE(valueText(reopened, "code"), text);
        QCOMPARE(valueText(reopened, "solution"), text);
        QCOMPARE(reopened.as<KernelSettings>().hints, hints);
    }

    void aFileIsFoundBesideItsSceneAndRemembered() {
        const QTemporaryDir folder;
        const QString path = test::writeFile(folder.filePath("mine.cu"), "one\r\ntwo\r\n");
        const Settings scene = loadScene(
            test::writeFile(folder.filePath("a.toml"), "simulation = 'kernel'\ncode = 'mine.cu'\n"));
        QCOMPARE(scene.as<KernelSettings>().code.text, "one\ntwo\n");
        QCOMPARE(scene.as<KernelSettings>().code.path, path);
    }

    void exercisesAreLoadedByNameInTheirOrder() {
        QCOMPARE(exercises().front().name, "exercise-fill");
        for (const Exercise& exercise : exercises()) {
            const Settings scene = loadScene(exercise.name);
            QCOMPARE(scene.title, exercise.title);
            VERIFY_CONTAINS(valueText(scene, "code"), "__global__");
            QVERIFY(scene.as<KernelSettings>().code.path.isEmpty());
        }
        VERIFY_CONTAINS(test::refusalOf([] { loadScene("exercise-fil"); }), "exercise-fill");
    }

    void randomValuesFollowTheSeedAndTheSize() {
        const auto values = [](const QString& changes) {
            return shownNumbers(Session(changed(rowScene({{"arguments", "int a[nx] = random(-2, 3)"},
                                                          {"check-sizes", "100"},
                                                          {"solution", "none"},
                                                          {"code", "__global__ void k(int*) {}"}}),
                                                changes)));
        };
        const std::vector<double> first = values({});
        QCOMPARE(std::set(first.begin(), first.end()), std::set<double>({-2, -1, 0, 1, 2}));
        QCOMPARE(values({}), first);
        QVERIFY(values("seed=2") != first);
        QVERIFY(values("inspect-size=1") != first);
    }

    void argumentsOfEveryTypeReachTheKernel() {
        const QString code = R"(
            __constant__ float w[3];
            struct Pair { short one, two; };
            __global__ void k(double* out, bool t, char c, unsigned short s, size_t z, long long l, float f,
                              const float4* v, const Pair* p, const unsigned char* grid) {
                extern __shared__ double staged[];
                if (threadIdx.z == 1) staged[1] = blockDim.z;
                __syncthreads();
                if (blockIdx.x + threadIdx.z > 0) return;
                const double all[]{1.0 * t, 1.0 * c, 1.0 * s, 1.0 * z, 1.0 * l, f, v[1].y, 1.0 * p[1].two,
                                   1.0 * grid[5], w[2], staged[1], 1.0 * gridDim.x};
                for (int j = 0; j < 12; ++j) out[j] = all[j];
            })";
        for (const Processor processor : test::processors()) {
            const Session session(
                rowScene({{"device", test::nameOf(processor)},
                          {"code", code},
                          {"solution", "none"},
                          {"block", "1x1x2"},
                          {"grid", "nx/25"},
                          {"shared-bytes", "8*bz"},
                          {"arguments", "double out[12]; bool t = true; char c = -3; unsigned short int s = "
                                        "0xffff; size_t z = 2^40; constant float w[3] = i/4;"
                                        "long long l = -nx; float f = 1/8; const float v[8] = i; const short "
                                        "p[4] = -i; const unsigned char g[2][3] = 10*y + x"}}));
            QVERIFY2(verdictIn(session)->passed, qPrintable(verdictIn(session)->sentence));
            QCOMPARE(shownNumbers(session),
                     std::vector<double>({1, -3, 65535, 0x1p40, -100, 0.125, 5, -3, 12, 0.5, 2, 4}));
            VERIFY_CONTAINS(verdictIn(session)->sentence, "values were not checked");
            QVERIFY(session.simulation().warnings().empty());
        }
    }

    void constantsThatTheCodeLacksAreWarnedOf() {
        const Settings scene = rowScene();
        const QString arguments = valueText(scene, "arguments") + "; constant float w[3] = 1";
        QCOMPARE(test::warningsIn(test::resultsOf(rowScene({{"arguments", arguments}}))),
                 QStringList("unused-data"));
    }
};

WARPFIELD_SUITE(KernelSceneTest)

} // namespace warpfield::test::kernel_scenes

#include "kernel_scene_test.moc"
