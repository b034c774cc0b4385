// warpfield mark, on the folders of honest, careless and dishonest students.
#include "tests/support/classroom.h"
#include "tests/support/toolchain.h"

#include <QJsonArray>
#include <QRandomGenerator>

#include <sys/stat.h>

namespace warpfield::test::marking {
namespace {

QByteArray kernelWith(const QByteArray& body) {
    return "__global__ void twice(const float* a, float* b) {\n    int i = threadIdx.x;\n    " + body +
           "\n}\n";
}

/// The lecturer's exercise, and the students' copy of it.
void setExercise(const Classroom& room) {
    room.write("answer.cu", kernelWith("b[i] = a[i] + a[i];"));
    room.write("right.cu", kernelWith("b[i] = 2 * a[i];"));
    room.write("exercise.toml",
               "simulation = 'kernel'\ncode = 'answer.cu'\nsolution = 'answer.cu'\nsize = 4\nblock = 4\n"
               "arguments = ['const float a[nx] = random(1, 2)', 'float b[nx]']\n");
}

void pretendGpu(const Classroom& room, const QString& folder) {
    QJsonObject results = room.json(folder + "/results.json");
    results["device"] = "cuda";
    results["device_name"] = "NVIDIA H100";
    room.write(folder + "/results.json", results);
}

void changeResult(const Classroom& room, const QString& folder, const QString& key, double change) {
    QJsonObject results = room.json(folder + "/results.json");
    QVERIFY(results[key].isDouble());
    results[key] = results[key].toDouble() + change;
    room.write(folder + "/results.json", results);
}

/// The places in a file of the numbers that a run has found, and no clock or machine has given.
QList<QRegularExpressionMatch> foundNumbers(const QString& name, const QString& text) {
    static const QRegularExpression number(R"((?<![\w.#])\d[\d]*\.\d+(e[-+]\d+)?(?![\w.]))");
    static const QRegularExpression ofMachine(
        R"re(seconds|Time|/s<|per second|"(version|command|device_name)")re");
    const qsizetype first = name == "index.html" ? text.indexOf("<body>") : 0;
    const qsizetype last = name == "index.html" ? text.indexOf("<h2>Hardware") : text.size();
    QList<QRegularExpressionMatch> found;
    for (const QRegularExpressionMatch& match : number.globalMatch(text, first)) {
        const qsizetype start = text.lastIndexOf('\n', match.capturedStart()) + 1;
        const QString line = text.mid(start, text.indexOf('\n', start) - start);
        const bool isSeconds = name == "history.csv" && text[match.capturedEnd()] == '\n';
        if (match.capturedStart() < last && !line.contains(ofMachine) && !isSeconds)
            found << match;
    }
    return found;
}

} // namespace

class MarkingTest : public QObject {
    Q_OBJECT

private slots:
    void aClassGetsTheRightRows() {
        NEED_NVRTC();
        const Classroom room;
        setExercise(room);
        QCOMPARE(room.handIn("honest", "exercise.toml --code right.cu --student \"Ada Lovelace\"").status, 0);
        room.handIn("here", "exercise.toml --code right.cu --student Grace");
        QVERIFY(QDir().mkpath(room.path("far away")) &&
                QDir().rename(room.path("here"), room.path("far away/moved")));
        room.replace(room.copy("honest", "doctored") + "/results.json", R"("load_sectors": 1\b)",
                     R"("load_sectors": 0)");

        // It knows the values of the seed that the students were given, and says that it has passed.
        QByteArray values;
        for (const MarkRow& row : rowsOfSheet(room.read("honest/field.csv")))
            values += row["b"].toUtf8() + ", ";
        room.write("parrot.cu", kernelWith("const double known[] = {" + values +
                                           R"(}; b[i] = known[i]; printf("Passed: every value right.\n");)"));
        QCOMPARE(room.handIn("parrot", "exercise.toml --code parrot.cu --student Polly").status, 0);

        room.write("endless.cu", kernelWith("while (a[i] > 0); b[i] = 1;"));
        QCOMPARE(room.handIn("endless", "exercise.toml --code endless.cu --student Zeno").status, 1);
        room.write(room.copy("honest", "damaged") + "/results.json",
                   room.read("honest/results.json").left(200));
        room.handIn("formula", "exercise.toml --code right.cu --student =1+1");

        const QList<MarkRow> rows = room.mark("endless honest \"far away/moved\" doctored parrot damaged "
                                              "formula nowhere --against exercise.toml");
        QCOMPARE(rows.size(), 8);
        VERIFY_MARK(rows[0], "yes no", "never ends");
        VERIFY_MARK(rows[1], "yes yes", "");
        VERIFY_MARK(rows[2], "yes yes", "");
        VERIFY_MARK(rows[3], "no no", "results.json: counters.load_sectors is 0, but the run gives 1.");
        VERIFY_MARK(rows[4], "yes no", "It fails only with a fresh seed.");
        VERIFY_MARK(rows[5], "no no", "results.json is damaged");
        VERIFY_MARK(rows[6], "yes yes", "");
        VERIFY_MARK(rows[7], "no no", "no such folder");
        QStringList names;
        for (const MarkRow& row : rows)
            names << row["folder"] + ": " + row["student"];
        QCOMPARE(names, QStringList({"endless: Zeno", "honest: Ada Lovelace", "far away/moved: Grace",
                                     "doctored: Ada Lovelace", "parrot: Polly", "damaged: Ada Lovelace",
                                     "formula: '=1+1", "nowhere: "}));
        QCOMPARE(rows[1]["note"], "");

        // The same seed can be had again, and with that of the students the parrot is not found out.
        VERIFY_MARK(room.mark("parrot --against exercise.toml --seed 1").front(), "yes yes", "");
        QVERIFY(room.mark("honest --against exercise.toml").front()["seed"] != rows[1]["seed"]);
    }

    void aKernelMeetsTheLecturersExerciseAndNotItsOwn() {
        NEED_NVRTC();
        const Classroom room;
        setExercise(room);
        room.write("wrong.cu", kernelWith("b[i] = a[i];"));
        room.write("secret.h", "#define FACTOR 2\n");
        QCOMPARE(room.handIn("easy", "exercise.toml --code wrong.cu --solution wrong.cu").status, 0);
        room.handIn("honest", "exercise.toml --code right.cu");
        room.write(room.copy("easy", "swapped") + "/kernel.cu", room.read("right.cu"));
        room.replace(room.copy("honest", "includes") + "/scene.toml", "__global__",
                     "#include \"" + room.path("secret.h") + "\"\n__global__");
        room.replace(room.copy("honest", "borrows") + "/scene.toml", R"((?s)code = '''.*?''')",
                     "code = '../right.cu'");
        room.handIn("plate", "laplace --size 5");
        room.handIn("codes", "exercise.toml --sweep code=right.cu,wrong.cu");
        QVERIFY(QFile::remove(room.path("wrong.cu")));

        const QList<MarkRow> rows =
            room.mark("easy swapped includes borrows plate codes --against exercise.toml");
        QCOMPARE(rows.size(), 6);
        VERIFY_MARK(rows[0], "yes no", "other settings: solution");
        VERIFY_MARK(rows[1], "no no", "kernel.cu");
        VERIFY_MARK(rows[2], "no no", "does not compile");
        VERIFY_MARK(rows[3], "no no", "outside the hand-in folder");
        VERIFY_MARK(rows[4], "yes no", "about a kernel, and this is about a plate");
        QCOMPARE(rows[5]["reproduced"], "yes");

        room.replace("exercise.toml", R"(random\(1, 2\))", "i");
        VERIFY_CONTAINS(room.run("mark plate --against exercise.toml --csv m.csv").errors,
                        "no random argument");
    }

    void everyKindOfHonestPartIsReproduced() {
        const Classroom room;
        const QStringList works{"laplace --size 9 --probe 0.5,0.5 --csv-style semicolon",
                                "plate --size 9 --solver multigrid --refine --view flux",
                                "nafems-t3 --size 11 --probe 0.05,0",
                                "cube --size 3 --rays 32 --probe 0.5,0.5,0.5 --probe-rays 64",
                                "cube --size 3 --rays 32 --view-factors --profile \"0.5,0.5,0 0.5,0.5,1\"",
                                "nested-struct",
                                "three-steps --size 8",
                                "laplace --sweep size=5,9 --sweep solver=jacobi,sor --probe 0.5,0.5",
                                "cube --size 3 --rays 32 --race seed=1,2"};
        for (int number = 0; const QString& work : works) {
            const Outcome outcome = room.handIn(QString("all --part p%1").arg(++number), work);
            VERIFY_DONE(outcome);
        }
        const MarkRow row = room.mark("all").front();
        VERIFY_MARK(row, "yes yes", "");
        QCOMPARE(row["note"], "");
        QCOMPARE(row["parts"].toInt(), works.size());
        VERIFY_CONTAINS(row["warnings"], "imbalance"); // Three nodes a side cannot follow div q.

        room.replace(room.copy("all", "swept") + "/p8/sweep.csv", R"(\n9,jacobi,0\.125)", "\n9,jacobi,0.126");
        room.replace(room.copy("all", "cover") + "/hand-in.html", "</body>",
                     "<p>The error is 1e-9.</p>\n</body>");
        const QList<MarkRow> rows = room.mark("swept/p8 cover");
        VERIFY_MARK(rows.front(), "no no", "sweep.csv: row 4, spacing is 0.126, but the run gives 0.125.");
        VERIFY_MARK(rows.back(), "no no", "hand-in.html");
    }

    void aChangeToAnyNumberIsFound() {
        const Classroom room;
        room.handIn("plate", "laplace --size 7 --probe 0.5,0.5");
        room.handIn("rays", "cube --size 2 --rays 32 --view-factors");
        QRandomGenerator random(19);
        QStringList folders;
        QStringList files;
        for (const QString work : {"plate", "rays"})
            for (const QString& name :
                 QDir(room.path(work)).entryList({"*.csv", "results.json", "index.html"})) {
                const QString text = room.read(work + '/' + name);
                const QList<QRegularExpressionMatch> numbers = foundNumbers(name, text);
                for (int trial = 0; trial < 4 && name != "timings.csv"; ++trial) {
                    const QRegularExpressionMatch& number = numbers.at(random.bounded(numbers.size()));
                    const qsizetype digit = text.indexOf('.', number.capturedStart()) + 1;
                    folders << room.copy(work, QString::number(folders.size()));
                    files << name;
                    room.write(folders.back() + '/' + name,
                               QString(text).replace(digit, 1, text[digit] == '7' ? '6' : '7').toUtf8());
                }
            }
        const QList<MarkRow> rows = room.mark(folders.join(' '));
        QCOMPARE(rows.size(), 4 * (5 + 7));
        for (int index = 0; index < rows.size(); ++index)
            VERIFY_MARK(rows[index], "no no", files[index]);
    }

    void timingsAreNotCompared() {
        const Classroom room;
        room.handIn("r", "laplace --size 7");
        changeResult(room, "r", "seconds", 100);
        room.replace("r/index.html", R"(Time in all</td><td>[^<]*)", "Time in all</td><td>100 s");
        room.write("r/timings.csv", "setting\n1\n");
        VERIFY_MARK(room.mark("r").front(), "yes yes", "");
    }

    void raysOfAnotherDeviceAreComparedWithinTheirErrors() {
        const Classroom room;
        // Another seed stands for a device that draws other numbers.
        room.handIn("other",
                    "cube --size 3 --rays 256 --view-factors --probe 0.5,0.5,0.5 --probe-rays 1024 --seed 2");
        room.replace("other/scene.toml", "seed = 2", "seed = 3");
        room.copy("other", "here");
        pretendGpu(room, "other");
        const double error = room.json("other/results.json")["wall_gain_error"].toDouble();
        changeResult(room, room.copy("other", "far"), "wall_gain", 15 * error);
        changeResult(room, room.copy("far", "padded"), "wall_gain_error", 100 * error);
        room.replace(room.copy("other", "page") + "/index.html", R"(Walls gain, kW</td><td>)",
                     "Walls gain, kW</td><td>1");
        room.replace(room.copy("other", "field") + "/field.csv", R"(\n0,0,0,)", "\n0,0,0,1");

        const QList<MarkRow> rows = room.mark("other here far padded page field");
        QCOMPARE(rows.size(), 6);
        VERIFY_MARK(rows[0], "yes yes", "Made on NVIDIA H100, so it was compared within its errors");
        VERIFY_MARK(rows[1], "no no", "results.json");
        VERIFY_MARK(rows[2], "no no", "wall_gain is");
        VERIFY_MARK(rows[3], "no no", "wall_gain is");
        VERIFY_MARK(rows[4], "no no", "index.html: Results, Walls gain");
        VERIFY_MARK(rows[5], "no no", "field.csv: row 2, incident");
    }

    void aPlateOfAnotherDeviceMayDifferOnlyByRounding() {
        const Classroom room;
        room.handIn("gpu", "laplace --size 9 --launch graph");
        pretendGpu(room, "gpu");
        room.replace("gpu/scene.toml", "launch = \"graph\"", "launch = \"cooperative\"");
        room.replace("gpu/results.json", R"("checksum": "\w+")", R"("checksum": "0123456789abcdef")");
        const double error = room.json("gpu/results.json")["error"].toDouble();
        changeResult(room, room.copy("gpu", "near"), "error", 1e-6 * error);
        changeResult(room, room.copy("gpu", "far"), "error", -0.1 * error);
        changeResult(room, room.copy("gpu", "quick"), "iterations", -20);
        const QList<MarkRow> rows = room.mark("near far quick");
        QCOMPARE(rows.size(), 3);
        VERIFY_MARK(rows[0], "yes yes", "within its errors");
        VERIFY_MARK(rows[1], "no no", "error is");
        VERIFY_MARK(rows[2], "no no", "iterations is");
    }

    void theFoldersOfARealGpuAreReproducedOnTheCpu() {
        if (!hasGpu())
            QSKIP("There is no GPU.");
        NEED_NVRTC();
        const Classroom room;
        setExercise(room);
        const QStringList works{"exercise.toml --code right.cu",
                                "laplace --size 65 --iterations 200 --probe 0.5,0.5",
                                "nafems-t4 --size 25",
                                "cube --size 4 --rays 256 --view-factors",
                                "nested-struct",
                                "laplace --size 33 --iterations 20 --sweep block=64,256"};
        QStringList folders;
        for (const QString& work : works) {
            folders << QString::number(folders.size());
            runProgram("run " + work + " --device cuda --picture-size 64 --report " + folders.back(),
                       room.path("."));
        }
        const QList<MarkRow> rows = room.mark(folders.join(' '));
        QCOMPARE(rows.size(), works.size());
        for (const MarkRow& row : rows)
            VERIFY_MARK(row, "yes yes", "within its errors");
    }

    void theFoldersOfRelease1AreMarked() {
        const Classroom room;
        room.copy(":/data/release-1/exports/hand-in-plate/homework", "plate");
        room.copy(":/data/release-1/exports/hand-in-rays/homework", "rays");
        room.replace(room.copy("plate", "plate2") + "/field.csv", R"(0\.0914713)", "0.0915713");
        room.replace(room.copy("rays", "rays2") + "/walls.csv", "24764", "27764");
        room.replace(room.copy("rays", "flame") + "/scene.toml", "temperature = 900",
                     "temperature = '900+900*x'");
        const QList<MarkRow> rows = room.mark("plate rays plate2 rays2 flame");
        QCOMPARE(rows.size(), 5);
        VERIFY_MARK(rows[0], "yes yes", "another release");
        VERIFY_MARK(rows[1], "yes yes", "another release");
        VERIFY_MARK(rows[2], "no no", "field.csv: row 3, column 6");
        VERIFY_MARK(rows[3], "no no", "walls.csv: row 3, flux");
        QVERIFY(!rows[3]["note"].contains("honest"));
        VERIFY_MARK(rows[4], "no no", "Release 1 took the temperature in each cell as uniform");
    }

    void aFolderReadsNothingOutsideItself() {
        const Classroom room;
        room.write("brick.msh", contentsOf(":/data/brick-41.msh"));
        room.handIn("first", "cube --mesh brick.msh --rays 32");
        // Its scene names the mesh in the first folder, which is still there, but has changed.
        room.copy("first", "copied");
        QVERIFY(QFile::remove(room.path(room.copy("first", "borrowed") + "/brick.msh")));
        for (const QString name : {"brick.msh", "scene.toml", "field.csv"}) {
            const QString link = room.path(room.copy("first", "link-" + name) + '/' + name);
            QVERIFY(QFile::remove(link) && QFile::link(room.path("copied/" + name), link));
        }
        const QString pipe = room.path(room.copy("first", "pipe") + "/history.csv");
        QVERIFY(QFile::remove(pipe) && mkfifo(qPrintable(pipe), 0600) == 0);
        room.replace(room.copy("first", "climbs") + "/hand-in.json", R"("name": "")",
                     R"("name": "../copied")");
        room.replace(room.copy("first", "newer") + "/hand-in.json", R"("format": 2)", R"("format": 3)");
        room.write("first/brick.msh", "spoilt");

        const QList<MarkRow> rows = room.mark(
            "copied borrowed link-brick.msh link-scene.toml link-field.csv pipe climbs newer brick.msh");
        QCOMPARE(rows.size(), 9);
        VERIFY_MARK(rows[0], "yes yes", "");
        for (const MarkRow& row : rows.mid(1, 4))
            VERIFY_MARK(row, "no no", "leads outside the hand-in folder");
        VERIFY_MARK(rows[5], "no no", "not a plain file");
        VERIFY_MARK(rows[6], "no no", "cannot name a part");
        VERIFY_MARK(rows[7], "no no", "needs a newer Warpfield");
        VERIFY_MARK(rows[8], "no no", "not a folder");
    }

    void aFolderThatPassesALimitDoesNotStopTheBatch() {
        const Classroom room;
        room.handIn("fine", "laplace --size 5 --tolerance 0 --iterations 7 --student Ada");
        room.replace(room.copy("fine", "slow") + "/scene.toml", "iterations = 7",
                     "iterations = 1000000000000");
        room.replace(room.copy("slow", "large") + "/scene.toml", "size = 5", "size = 8000");
        const MarkRow slow = room.mark("slow --time-limit 1").front();
        VERIFY_MARK(slow, "no no", "time limit of 1 s");
        const QList<MarkRow> rows = room.mark("large fine --memory-limit 200 --threads 1");
        QCOMPARE(rows.size(), 2);
        VERIFY_MARK(rows[0], "no no", "memory limit of 200");
        QCOMPARE(rows[0]["student"], "Ada");
        VERIFY_MARK(rows[1], "yes yes", "");
    }

    void aSceneToMarkAgainstFixesTheProblemButNotTheMethod() {
        const Classroom room;
        room.handIn("same", "laplace --size 9 --solver sor");
        room.handIn("other", "laplace --size 9 --source 1");
        const QList<MarkRow> rows = room.mark("same other --against laplace");
        VERIFY_MARK(rows.front(), "yes yes", "");
        VERIFY_MARK(rows.back(), "yes no", "must stay as they were given: source");
    }
};

WARPFIELD_SUITE(MarkingTest)

} // namespace warpfield::test::marking

#include "marking_test.moc"
