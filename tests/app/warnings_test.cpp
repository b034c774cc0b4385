// What the program says when a result may be wrong, and what it keeps when something goes wrong.
#include "tests/app/running_program.h"
#include "tests/support/program.h"
#include "tests/support/sanitizers.h"
#include "tests/support/scene.h"

#include <QImage>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <csignal>

using namespace warpfield;
using test::interrupt;
using test::startOnCpu;

namespace {

const QString weakSource = "run plate --size 65 --top 0 --bottom 0 --source 0.01 --tolerance 1e-5 ";

bool handlesInterrupts(const QProcess& program) {
    const QByteArray status = test::contentsOf(QString("/proc/%1/status").arg(program.processId()));
    const quint64 caught =
        QString(status).section("SigCgt:", 1).section('\n', 0, 0).trimmed().toULongLong(nullptr, 16);
    return (caught >> (SIGINT - 1) & 1) != 0;
}

} // namespace

class WarningsTest : public QObject {
    Q_OBJECT

private slots:
    void aWarningReachesErrorsJsonAndThePage() {
        const QTemporaryDir folder;
        const test::Outcome run = test::runProgram(weakSource + "--json --report r", folder.path());
        QCOMPARE(run.status, 0);
        const QJsonObject json = run.json();
        QCOMPARE(test::warningsIn(json), QStringList("far-from-solution"));
        const QString text = json["warnings"][0]["text"].toString();
        VERIFY_CONTAINS(run.errors, "warning (far-from-solution): " + text);
        VERIFY_CONTAINS(test::contentsOf(folder.filePath("r/index.html")), "<mark>" + text.toHtmlEscaped());
        QCOMPARE("warpfield " + json["version"].toString() + '\n', test::runProgram("--version").out);
    }

    void strictFailsOnlyARunThatWarns() {
        const test::Outcome doubted = test::runProgram(weakSource + "--strict --json");
        QCOMPARE(doubted.status, 1);
        QVERIFY(doubted.json().contains("checksum"));
        const test::Outcome sound =
            test::runProgram(weakSource + "--strict --json --solver multigrid --tolerance 1e-9");
        QCOMPARE(sound.status, 0);
        QCOMPARE(sound.json().value("warnings"), QJsonValue(QJsonArray()));
    }

    void eachRowOfAStudyHasItsWarnings() {
        const test::Outcome run =
            test::runProgram(weakSource + "--precision double --sweep tolerance=1e-5,1e-12 --strict");
        const QStringList rows = run.out.split('\n');
        QVERIFY2(rows[0].contains(",error_estimate,warnings,") && rows[1].contains(",far-from-solution,") &&
                     !rows[2].contains("far-from"),
                 qPrintable(run.out));
        VERIFY_CONTAINS(run.errors, "With tolerance 1e-05: The field is");
        QCOMPARE(run.status, 1);
    }

    void theTableAndTheJsonSayWhatWasRead() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("m.csv"), "1,2,7\n4,,9\n");
        const QString line = "run plate --size 9 --fixed m.csv";
        VERIFY_CONTAINS(test::runProgram(line, folder.path()).out, "matrix rows: 2\nmatrix columns: 3\n");
        QCOMPARE(
            test::runProgram(line + " --json", folder.path()).json()["inputs"].toObject()["matrix_columns"],
            3);
    }

    void aPictureThatCannotBeEncodedLeavesTheOldFile() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("u.png"), "old");
        const test::Outcome run = test::runProgram(
            "run plate --size 1000001x3 --iterations 0 --bare u.png --device cpu", folder.path());
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.errors, "1,000,001 × 3 pixels");
        QCOMPARE(test::contentsOf(folder.filePath("u.png")), "old");
    }

    void anOutputThatFailsDoesNotLoseTheFiles() {
        for (const QString ending :
             {"--field u.csv | true", "--sweep size=5,9 --csv u.csv | true", "--field u.csv > /dev/full"}) {
            const QTemporaryDir folder;
            QProcess shell;
            shell.setWorkingDirectory(folder.path());
            // The history is longer than a pipe holds.
            shell.start(
                "sh",
                {"-c", "\"$0\" run plate --size 5 --tolerance 0 --iterations 3000 --report-every 1 " + ending,
                 QCoreApplication::applicationDirPath() + "/warpfield"});
            QVERIFY(shell.waitForFinished(test::patienceMilliseconds()));
            QVERIFY2(test::contentsOf(folder.filePath("u.csv")).count('\n') >= 3, qPrintable(ending));
        }
    }

    void ctrlCEndsEndlessProbesAndKeepsTheRest() {
        const QTemporaryDir folder;
        QProcess program;
        program.setWorkingDirectory(folder.path());
        startOnCpu(program,
                   "run cube --size 2 --rays 32 --probe .5,.5,.5 --probe-rays 1e13 --json --field u.csv");
        QVERIFY(program.waitForReadyRead(test::patienceMilliseconds()));
        QTest::qSleep(300);
        interrupt(program);
        QVERIFY(program.waitForFinished(test::patienceMilliseconds()));
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(program.readAllStandardError(), "The probes were left out");
        QCOMPARE(QJsonDocument::fromJson(program.readAllStandardOutput())["partial"], true);
        QCOMPARE(test::contentsOf(folder.filePath("u.csv")).count('\n'), 9);
    }

    void ctrlCEndsASetUp() {
        QProcess program;
        startOnCpu(program, "run plate --size 6000 --source sin(x*y)+cos(x+y)");
        QVERIFY(program.waitForStarted());
        QVERIFY(QTest::qWaitFor([&] { return handlesInterrupts(program); }, test::patienceMilliseconds()));
        interrupt(program);
        QVERIFY(program.waitForFinished(test::patienceMilliseconds()));
        QCOMPARE(program.exitCode(), 1);
        QCOMPARE(program.readAllStandardError().trimmed(), "warpfield: Cancelled.");
    }

    void aSecondCtrlCEndsAProgramThatIsStuck() {
        if (test::sanitizerDefersSignals)
            QSKIP("The thread sanitizer holds a signal back until fwrite has returned.");
        // Nobody reads its long history, so it waits in a write for ever.
        QProcess program;
        QProcess reader;
        program.setStandardOutputProcess(&reader);
        reader.start("sleep", {"1000"});
        startOnCpu(program, "run plate --size 5 --tolerance 0 --iterations 1e12 --report-every 1");
        QVERIFY(program.waitForReadyRead(test::patienceMilliseconds()));
        QTest::qSleep(300);
        interrupt(program);
        QTest::qSleep(300);
        interrupt(program);
        QVERIFY(program.waitForFinished(test::patienceMilliseconds()));
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(program.readAllStandardError(), "Cancelled.");
        reader.kill();
        reader.waitForFinished();
    }

    void anyTitleGivesValidSvgWithAllItsWords() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("t.toml"), "size=9\ntitle=\"First line\\nsecond line \\u0001\"\n");
        for (const auto& [flags, title] :
             {std::pair{"", "First line second line"}, {"--title \"a <b> &\tc\x1b\"", "a <b> & c"}}) {
            QCOMPARE(
                test::runProgram(QString("run t.toml --field u.svg --history h.svg ") + flags, folder.path())
                    .status,
                0);
            for (const char* name : {"u.svg", "h.svg"}) {
                QXmlStreamReader xml(test::contentsOf(folder.filePath(name)));
                QString texts;
                while (!xml.atEnd())
                    if (xml.readNext() == QXmlStreamReader::Characters)
                        texts += xml.text();
                QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
                VERIFY_CONTAINS(texts, title);
            }
        }
    }

    void theRangeSetsTheColours() {
        const QTemporaryDir folder;
        const QString line =
            "run plate --size 5 --top 301 --bottom 300 --colours grey --iterations 0 --bare u.png --range ";
        QCOMPARE(test::runProgram(line + "299,301", folder.path()).status, 0);
        const QImage image(folder.filePath("u.png"));
        QCOMPARE(qGray(image.pixel(2, 0)), 255);
        VERIFY_NEAR(qGray(image.pixel(2, 4)), 128, 10);
        for (const auto& [range, cause] :
             {std::pair{"1,0", "low end comes first"}, {"0,5,1", "not two numbers"}})
            VERIFY_CONTAINS(test::runProgram(line + range, folder.path()).errors, cause);
    }

    void anInsulatorIsNotExportedAsAValue() {
        for (const QString map : {"inferno", "grey"}) {
            const QTemporaryDir folder;
            test::runProgram("run plate --size 17 --field u.png --shapes \"insulator circle filled "
                             "radius=0.3 0.5,0.5\" --colours " +
                                 map,
                             folder.path());
            const QImage image(folder.filePath("u.png"));
            const QColor middle = image.pixelColor(image.rect().center());
            QVERIFY2(middle.lightness() < 160 && middle.red() != middle.blue(), qPrintable(middle.name()));
        }
    }
};

WARPFIELD_SUITE(WarningsTest)
#include "warnings_test.moc"
