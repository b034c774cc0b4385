// A user's code is never lost, whether it is in a file, in a scene or in an exercise.
#include "engine/run/autosave.h"
#include "tests/support/scene.h"
#include "tests/support/toolchain.h"
#include "tests/support/workbench.h"
#include "ui/results_panel.h"
#include "ui/workshop/exercise_progress.h"

#include <QMenu>
#include <QTemporaryDir>

#include <filesystem>

using namespace warpfield;
using test::copyScene;
using test::plainCopy;
using test::Workbench;

class CodeKeepingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void cleanup() { test::forgetKeptWork(); }

    void aFileReloadsButNeverOverUnsavedEdits() {
        const QTemporaryDir folder;
        const QString path = test::writeFile(folder.filePath("copy.cu"), plainCopy + QByteArray("// 1\n"));
        const auto replaceByRename = [&](const QByteArray& last) {
            const QString other = test::writeFile(folder.filePath("new"), plainCopy + last);
            std::filesystem::rename(other.toStdString(), path.toStdString());
        };
        Workbench ui(copyScene());
        ui.drop(path);
        QCOMPARE(ui.label("code file"), "copy.cu");
        replaceByRename("// 2\n");
        EVENTUALLY(ui.editor().text().endsWith("// 2\n"));
        test::writeFile(path, plainCopy + QByteArray("// 3\n"));
        EVENTUALLY(ui.editor().text().endsWith("// 3\n") && !ui.window().isWindowModified());

        ui.append("// mine");
        replaceByRename("// 4\n");
        QAction* save = ui.window().findChild<QAction*>("Save");
        save->trigger();
        QVERIFY(ui.find<QWidget>("conflict")->isVisible() && ui.window().isWindowModified());
        QVERIFY(ui.editor().text().endsWith("// mine") && test::contentsOf(path).endsWith("// 4\n"));
        ui.click("Keep mine");
        save->trigger();
        QVERIFY(test::contentsOf(path).endsWith("// 3\n// mine\n") && !ui.window().isWindowModified());

        ui.append(" again");
        replaceByRename("// 5\n");
        EVENTUALLY(ui.find<QWidget>("conflict")->isVisible());
        ui.click("Load that");
        QVERIFY(ui.editor().text().endsWith("// 5\n"));
        ui.editor().undo();
        QVERIFY(ui.editor().text().endsWith("// mine again"));
    }

    void codeThatWasJustTypedOutlastsAnotherSceneAndIsSaved() {
        const QTemporaryDir folder;
        Workbench ui(copyScene());
        ui.append("// just typed");
        ui.window().model().openScene("plate");
        QVERIFY(!ui.editor().isVisible() && ui.window().results().isVisible());
        EVENTUALLY(ui.find<QWidget>("recovery")->isVisible());
        ui.click("Restore");
        VERIFY_CONTAINS(ui.editor().text(), "// just typed");
        EVENTUALLY(ui.says("Passed"));

        ui.append("// and this");
        ui.window().findChild<QAction*>("Save")->trigger();
        ui.answerFileDialog(folder.filePath("mine.toml"));
        VERIFY_CONTAINS(valueText(loadScene(folder.filePath("mine.toml")), "code"), "// and this");
        ui.window().findChild<QAction*>("Save code as")->trigger();
        ui.answerFileDialog(folder.filePath("mine.cu"));
        QCOMPARE(QString(test::contentsOf(folder.filePath("mine.cu"))), ui.code());

        // The scene's file has a copy of the code, which must not fall behind.
        ui.append("// in both");
        ui.window().findChild<QAction*>("Save")->trigger();
        VERIFY_CONTAINS(test::contentsOf(folder.filePath("mine.cu")), "// in both");
        VERIFY_CONTAINS(test::contentsOf(folder.filePath("mine.toml")), "// in both");
        ui.exportTo(0, folder.filePath("field.png"));
        EVENTUALLY(!QImage(folder.filePath("field.png")).isNull());
    }

    void anExerciseIsRememberedAndItsSolutionEarnsNoTick() {
        const Settings exercise = test::scene("exercise-fill", "device=cpu");
        const KernelSettings& given = *kernelOf(exercise);
        {
            Workbench ui(exercise);
            EVENTUALLY(ui.says("✗"));
            QVERIFY(!ui.text("task").contains("Hint 1"));
            ui.click("Hint");
            QVERIFY(ui.text("task").contains("Hint 1") && !ui.text("task").contains("Hint 2"));
            ui.click("Solution");
            QCOMPARE(ui.find<SourceView>("solution code")->text(), given.solution.text);
            QCOMPARE(ui.editor().text(), given.code.text);
            ui.write(given.solution.text);
            EVENTUALLY(ui.says("Passed"));
            QVERIFY(!ExerciseProgress::of("exercise-fill").passed);
            ui.click("Start again");
            QCOMPARE(ui.editor().text(), given.code.text);
            ui.mend("i = 0;", "i = blockIdx.x * blockDim.x + threadIdx.x;");
            QVERIFY(ui.window().close());
        }
        Workbench ui(resumed(exercise));
        EVENTUALLY(ui.says("A fault"));
        ui.window().model().edit("size", "256x1");
        ui.mend("a[i] =", "if (i < n) a[i] =");
        EVENTUALLY(ui.says("Passed"));
        VERIFY_CONTAINS(ui.sentence(), "own settings");
        ui.window().model().history().undo();
        EVENTUALLY(ExerciseProgress::of("exercise-fill").passed);
        ui.click("verdict offer");
        QCOMPARE(ui.window().model().settings().scene, exercises()[1].name);
        QVERIFY(!Autosave::newestLeftover());

        ui.press("Exercises");
        auto* menu = ui.find<QMenu>("exercise chooser");
        QCOMPARE(menu->actions()[0]->text(), QString("1 of %1 passed").arg(exercises().size()));
        QVERIFY(!menu->actions()[1]->icon().isNull() && menu->actions()[2]->icon().isNull());
        menu->actions()[1]->trigger();
        menu->close();
        VERIFY_CONTAINS(ui.editor().text(), "if (i < n)");
    }
};

WARPFIELD_SUITE(CodeKeepingTest)
#include "code_keeping_test.moc"
