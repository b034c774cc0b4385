#include "engine/formats/vtk.h"
#include "engine/run/replay.h"
#include "tests/app/full_disk.h"
#include "tests/app/running_program.h"
#include "tests/support/program.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "ui/export/figures.h"
#include "ui/figure.h"
#include "ui/shading.h"

#include <QDir>
#include <QImageReader>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTextDocumentFragment>
#include <QXmlStreamReader>

#include <linux/capability.h>
#include <sys/prctl.h>

using namespace warpfield;
using test::contentsOf;
using test::runProgram;

namespace {

/// The text of a well-formed XML document's elements of that name.
QStringList xmlTexts(const QByteArray& document, const QString& name) {
    QXmlStreamReader xml(document);
    QStringList texts;
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == name)
            texts << xml.readElementText();
    return xml.hasError() ? QStringList() : texts;
}

QString commandOnPage(const QString& folder) {
    const QString page = contentsOf(folder + "/index.html");
    return QTextDocumentFragment::fromHtml(page.section("<pre>", 1).section("</pre>", 0, 0)).toPlainText();
}

/// Types a command into a shell, in an empty directory, and returns the checksum that it prints.
QString checksumFromShell(const QString& command) {
    const QTemporaryDir elsewhere;
    QProcess shell;
    shell.setWorkingDirectory(elsewhere.path());
    shell.start("sh", {"-c", "PATH=$0:$PATH; " + command, QCoreApplication::applicationDirPath()});
    shell.waitForFinished(test::patienceMilliseconds());
    return QString(shell.readAllStandardOutput()).section("checksum ", 1).trimmed();
}

bool hasWarningBand(const QImage& image) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    return std::count(pixels, pixels + image.width() * image.height() / 5, warningColour.rgb()) > 500;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void picturesComeInEverySizeAndFormat() {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath("s.toml"), "title = '<b>x & %1'\nsize = 21\niterations = 200");
        QCOMPARE(runProgram("run s.toml --picture-size 901x333 --field u.png --field u.svg --field u.pdf "
                            "--history h.png --history h.svg --history h.pdf",
                            folder.path())
                     .status,
                 0);
        for (const QString name : {"u", "h"}) {
            QCOMPARE(QImage(folder.filePath(name + ".png")).size(), QSize(901, 333));
            QVERIFY(contentsOf(folder.filePath(name + ".pdf")).startsWith("%PDF"));
            const QStringList texts = xmlTexts(contentsOf(folder.filePath(name + ".svg")), "text");
            QVERIFY(texts.value(0).startsWith("<b>x & %1"));
            QVERIFY(texts.contains(name == "u" ? "0.4" : "residual"));
        }
    }

    void theVtkImageHoldsTheNumbersOfTheCsvTheRightWayUp_data() {
        QTest::addColumn<QString>("changes");
        QTest::newRow("single") << "size=7x5";
        QTest::newRow("double") << "size=8x11 precision=double";
    }

    void theVtkImageHoldsTheNumbersOfTheCsvTheRightWayUp() {
        QFETCH(QString, changes);
        Session session(test::scene("laplace", changes));
        session.runToEnd();
        const auto [nx, ny, nz] = session.settings().as<PlateSettings>().size;
        QBuffer vti;
        vti.open(QIODevice::WriteOnly);
        writeVtk(session.simulation().dataset(), vti);
        VERIFY_CONTAINS(vti.data(), QString(R"(WholeExtent="0 %1 0 %2 0 0" Origin="0 0 0" Spacing="%3 )")
                                        .arg(nx - 1)
                                        .arg(ny - 1)
                                        .arg(exactText(1.0 / (nx - 1))));

        const QByteArray bytes =
            QByteArray::fromBase64(xmlTexts(vti.data(), "DataArray").value(0).toLatin1());
        QDataStream values(bytes);
        values.setByteOrder(QDataStream::LittleEndian);
        if (session.settings().precision == Precision::Single)
            values.setFloatingPointPrecision(QDataStream::SinglePrecision);
        qint64 size = 0;
        values >> size;
        QCOMPARE(size, bytes.size() - 8);
        const QList<QByteArray> rows = test::fieldAs(session, "csv").split('\n');
        for (int point = 0; point < nx * ny; ++point) {
            double value = qQNaN();
            values >> value;
            QVERIFY(value == rows[ny - point / nx].split(',')[1 + point % nx].toDouble());
        }
        QVERIFY(values.atEnd());
    }

    void theBareFieldHasAPixelForEachPoint() {
        Session session(test::scene("laplace", "size=9x5 iterations=0 colours=grey"));
        const QImage image = bareField({session}, 100);
        QCOMPARE(image.size(), QSize(9, 5));
        const QImage& ramp = colourRamp(ColourMap::Grey);
        QCOMPARE(image.pixel(4, 4), ramp.pixel(255, 0)); // sin(pi/2), on the bottom edge.
        QCOMPARE(image.pixel(2, 4), ramp.pixel(180, 0)); // sin(pi/4) of 255.
        QCOMPARE(image.pixel(4, 2), ramp.pixel(0, 0));
    }

    void semicolonsLeaveTextAlone() {
        const QTemporaryDir folder;
        OutputFile file(folder.filePath("a.csv"), {"csv"}, CsvStyle::Semicolon);
        CsvWriter csv = file.csv();
        csv.header({"name", "x"});
        csv.text("=1.5, \"a\"");
        csv.number(-2.5e-7);
        csv.endRow();
        file.commit();
        QCOMPARE(contentsOf(folder.filePath("a.csv")), "name;x\n\"'=1.5, \"\"a\"\"\";-2,5e-07\n");
    }

    void onlyTheStyleChangesAFileNeverTheLocale() {
        const QTemporaryDir folder;
        const auto run = [&](const QString& name, const QString& flags, const QString& locale) {
            runProgram(
                QString(
                    "run laplace --size 9 --field %1.svg --field %1.vti --field %1.csv --history %1h.svg ")
                        .arg(name) +
                    flags,
                folder.path(), {"LC_ALL=" + locale});
        };
        run("a", {}, "C.UTF-8");
        run("b", {}, "de_DE.UTF-8");
        run("c", "--csv-style semicolon", "C.UTF-8");
        for (const QString ending : {".svg", ".vti", ".csv", "h.svg"})
            QCOMPARE(contentsOf(folder.filePath("b" + ending)), contentsOf(folder.filePath("a" + ending)));
        QVERIFY(contentsOf(folder.filePath("c.csv")).startsWith("y\\x;0;0,125;0,25;"));
    }

    void aClipGoesFromTheStartToTheEnd() {
        const QTemporaryDir folder;
        const QString run = "run laplace --size 33 --picture-size 200 ";
        QCOMPARE(
            runProgram(run + "--frames 5 --clip c.gif --clip c.png --field end.png", folder.path()).status,
            0);
        runProgram(run + "--iterations 0 --field start.png", folder.path());
        QCOMPARE(QDir(folder.path()).entryList({"c-*"}).size(), 5);
        QCOMPARE(QImage(folder.filePath("c-0001.png")), QImage(folder.filePath("start.png")));
        const QImage end(folder.filePath("end.png"));
        QCOMPARE(QImage(folder.filePath("c-0005.png")), end);

        QImageReader gif(folder.filePath("c.gif"));
        QImage last;
        int frames = 0;
        for (QImage frame; gif.read(&frame); ++frames)
            last = frame;
        QCOMPARE(frames, 5);
        const QPoint warm(end.width() / 2, end.height() * 4 / 5);
        QVERIFY(qRed(end.pixel(warm)) > 100);
        VERIFY_NEAR(qRed(last.pixel(warm)), qRed(end.pixel(warm)), 24);
    }

    void aClipsStepsRiseToTheLast() {
        QRandomGenerator random(3);
        for (int trial = 0; trial < 500; ++trial) {
            const int steps = random.bounded(300);
            const int frames = random.bounded(2, 80);
            const std::vector<qint64> counts = clipSteps(steps, frames);
            QCOMPARE(std::ssize(counts), std::min(frames, steps + 1));
            QCOMPARE(counts.back(), steps);
            QVERIFY(std::ranges::adjacent_find(counts, std::greater_equal()) == counts.end());
        }
    }

    void aBrokenRunIsMarkedInItsFiles() {
        const QTemporaryDir folder;
        const QString run = "run cube --size 3 --rays 32 --report r --field g.vtu";
        runProgram(run, folder.path());
        QVERIFY(!hasWarningBand(QImage(folder.filePath("r/field.png"))));
        QVERIFY(!contentsOf(folder.filePath("r/index.html")).contains("<strong>"));

        VERIFY_CONTAINS(runProgram(run + " --mistake one-seed", folder.path()).out, "Broken on purpose");
        for (const QString name : {"r/field.png", "r/history.png"})
            QVERIFY(hasWarningBand(QImage(folder.filePath(name))));
        for (const QString name : {"r/index.html", "r/results.json", "g.vtu"})
            VERIFY_CONTAINS(contentsOf(folder.filePath(name)), "Broken on purpose");
        QVERIFY(!xmlTexts(contentsOf(folder.filePath("g.vtu")), "DataArray").empty());
        for (const QString name : {"field", "history", "walls", "timings"}) {
            const QList<QByteArray> rows =
                contentsOf(folder.filePath("r/" + name + ".csv")).trimmed().split('\n');
            QVERIFY(rows.front().endsWith(",broken_on_purpose") && rows.back().endsWith(",1"));
            QCOMPARE(rows.back().count(','), rows.front().count(','));
        }
    }

    void aReportsCommandReproducesItsChecksum_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("plate") << "plate --size 19x13 --stencil 5 --precision double --probe 0.5,0.25";
        QTest::newRow("drawn") << R"(plate --size 33 --shapes "fixed=1 line 0.2,0.5 0.8,0.5")";
        QTest::newRow("fixed cells") << "plate --size 17 --fixed cells.csv";
        QTest::newRow("scene file") << "mine.toml --seed 5";
        QTest::newRow("switch turned off") << "unsighted.toml";
        QTest::newRow("mesh") << "cube --mesh brick.msh --rays 40";
    }

    void aReportsCommandReproducesItsChecksum() {
        QFETCH(QString, arguments);
        const QTemporaryDir folder;
        const QTemporaryDir inputs;
        QFile::copy(":/data/brick-41.msh", inputs.filePath("brick.msh"));
        test::writeFile(inputs.filePath("cells.csv"), ",,\n,0.7,\n,,\n");
        const QByteArray rays = "simulation = 'rays'\nsize = 3\nrays = 50\n";
        test::writeFile(inputs.filePath("mine.toml"),
                        rays + "absorption = '(1 + x)*2'\nemissivity = '0.4; top=1'");
        test::writeFile(inputs.filePath("unsighted.toml"), rays + "view-factors = false\nshape = 'sphere'");
        const QString report = folder.filePath("Ann's report");
        const QJsonObject results =
            runProgram(QString("run %1 --json --report \"%2\"").arg(arguments, report), inputs.path()).json();
        const QString checksum = results["checksum"].toString();
        QCOMPARE(checksum.size(), 16);
        QVERIFY(QDir(inputs.path()).removeRecursively());

        VERIFY_CONTAINS(contentsOf(report + "/index.html"), checksum);
        VERIFY_CONTAINS(commandOnPage(report), "--device " + results["device"].toString());
        QCOMPARE(checksumFromShell(commandOnPage(report)), checksum);
        QVERIFY(QDir().rename(report, folder.filePath("moved")));
        QCOMPARE(runProgram("run moved/scene.toml --json", folder.path()).json()["checksum"], checksum);
    }

    void namesStayTextInAReport() {
        const QTemporaryDir folder;
        QByteArray mesh = contentsOf(":/data/brick-41.msh");
        const QString wall = QRegularExpression("\n2 \\d+ (\"[^\"]+\")").match(mesh).captured(1);
        test::writeFile(folder.filePath("m.msh"), mesh.replace(wall.toUtf8(), "\"=1+1\""));
        test::writeFile(folder.filePath("s.toml"),
                        "title = '<b>x'\nsimulation = 'rays'\nmesh = 'm.msh'\nrays = 32");
        QCOMPARE(runProgram("run s.toml --view-factors --report r", folder.path()).status, 0);
        const QString page = contentsOf(folder.filePath("r/index.html"));
        VERIFY_CONTAINS(page, "<h1>&lt;b&gt;x</h1>");
        VERIFY_CONTAINS(page, "<td>=1+1</td>");
        QVERIFY(!page.contains("<b>"));
        QCOMPARE(page.count("src=\""), page.count("src=\"data:image/png;base64,iVBOR"));
        VERIFY_CONTAINS(contentsOf(folder.filePath("r/walls.csv")), "\n\"'=1+1\",");
    }

    void anInterruptedRunWritesWhatItHas_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("plate") << "plate --size 300 --tolerance 0 --iterations 1e11";
        QTest::newRow("rays") << "cube --size 2 --rays 1e10";
    }

    void anInterruptedRunWritesWhatItHas() {
        QFETCH(QString, arguments);
        const QTemporaryDir folder;
        QProcess program;
        program.setWorkingDirectory(folder.path());
        test::startOnCpu(program, "run --json --field u.csv --report r " + arguments);
        QVERIFY(program.waitForReadyRead(test::patienceMilliseconds()));
        QTest::qSleep(50);
        test::interrupt(program);
        QVERIFY(program.waitForFinished(test::patienceMilliseconds()));
        QCOMPARE(program.exitStatus(), QProcess::NormalExit);
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(program.readAllStandardError(), "marked as partial");
        const QJsonObject results = QJsonDocument::fromJson(program.readAllStandardOutput()).object();
        QCOMPARE(results["partial"], true);
        VERIFY_CONTAINS(contentsOf(folder.filePath("u.csv")).split('\n').front(), "partial");
        QVERIFY(hasWarningBand(QImage(folder.filePath("r/field.png"))));
        QCOMPARE(checksumFromShell(commandOnPage(folder.filePath("r"))), results["checksum"].toString());
    }

    void aFullDiskLeavesTheOldReportWholeAndTheSmallFilesWritten() {
        const QTemporaryDir folder;
        QCOMPARE(runProgram("run laplace --size 5 --report r --frames 2 --clip c.gif", folder.path()).status,
                 0);
        const auto snapshot = [&] {
            QByteArray all = contentsOf(folder.filePath("c.gif"));
            for (const QFileInfo& file :
                 QDir(folder.filePath("r"))
                     .entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
                all += file.fileName().toUtf8() + contentsOf(file.filePath());
            return all;
        };
        const QByteArray old = snapshot();
        const test::Outcome outcome = [&] {
            const test::FullDisk full(4000);
            return runProgram("run laplace --size 40 --device cpu --report r --frames 2 --clip c.gif --field "
                              "u.pdf --history h.csv",
                              folder.path());
        }();
        QCOMPARE(outcome.status, 1);
        for (const char* name : {"u.pdf", "field.csv", "c.gif"})
            VERIFY_CONTAINS(outcome.errors, name + QString(": File too large"));
        QCOMPARE(snapshot(), old);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList({"c.gif", "h.csv"}));
    }

    void aReadOnlyFolderIsRefusedBeforeTheRun() {
        const QTemporaryDir folder;
        const QString old = test::writeFile(folder.filePath("u.csv"), "old");
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::ExeOwner);
        const auto unlock =
            qScopeGuard([&] { QFile::setPermissions(folder.path(), QFile::Permissions(0x7000)); });
        for (const QString flag : {"--field u.csv", "--report r", "--clip c.png", "--save s.toml"}) {
            QProcess program;
            program.setWorkingDirectory(folder.path());
            // Root may write anywhere, unless the program starts without that privilege.
            program.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
            program.start(QCoreApplication::applicationDirPath() + "/warpfield",
                          QProcess::splitCommand("run laplace --size 5 " + flag));
            QVERIFY(program.waitForFinished(test::patienceMilliseconds()));
            QCOMPARE(program.exitCode(), 2);
            QCOMPARE(program.readAllStandardOutput(), "");
            VERIFY_CONTAINS(program.readAllStandardError(), "Permission denied");
        }
        QCOMPARE(contentsOf(old), "old");
    }
};

WARPFIELD_SUITE(ExportTest)
#include "export_test.moc"
