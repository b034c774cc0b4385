// The workshop's editor, and how the workshop shares the window with the other tools.
#include "tests/support/scene.h"
#include "tests/support/toolchain.h"
#include "tests/support/workbench.h"
#include "ui/control_panel.h"
#include "ui/field_view.h"
#include "ui/lab/lab.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/presenter.h"
#include "ui/results_panel.h"
#include "ui/workshop/exercise_progress.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTemporaryDir>

using namespace warpfield;
using test::copyScene;
using test::plainCopy;
using test::Workbench;

class WorkshopWindowTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEED_NVRTC(); }

    void cleanup() { test::forgetKeptWork(); }

    void theLabAndTheHandInTakeAUsersKernel() {
        Workbench ui(test::scene("kernel-jacobi", "size=17 iterations=40 tolerance=0 opengl=off"));
        EVENTUALLY(ui.says("No faults"));
        for (const char* tab : {"race", "sweeps", "timeline", "break-it", "code", "blocks"}) {
            ui.window().lab().showTab(tab);
            QCoreApplication::processEvents();
        }
        QVERIFY(!ui.find<QWidget>("blocks")->findChild<QAbstractButton*>("Recorded")->isVisible());
        ui.click("Sweep the block shapes");
        EVENTUALLY(!ui.find<QWidget>("timekeeper")->isVisible());
        ui.window().lab().showTab("race");
        ui.click("Race");
        EVENTUALLY(
            ui.find<QWidget>("race")->findChild<QLabel*>("verdict")->text().contains("answer identical"));

        const QTemporaryDir folder;
        for (QAction* action : ui.window().findChildren<QAction*>())
            if (action->text().remove('&').startsWith("Hand-in"))
                action->trigger();
        ui.answerFileDialog(folder.filePath("r"));
        EVENTUALLY(QFile::exists(folder.filePath("r/index.html")));
        QCOMPARE(test::contentsOf(folder.filePath("r/kernel.cu")), ui.code().toUtf8());
    }

    void typingIsCheckedAndKeepsItsKeysAndItsCaret() {
        Workbench ui(copyScene());
        EVENTUALLY(ui.says("Passed"));
        ui.window().model().edit("colours", "grey");
        ui.append("what? 0 ");
        QVERIFY(ui.says("Checking"));
        QVERIFY(ui.window().findChild<QDialog*>() == nullptr);
        EVENTUALLY(ui.says("Not run"));
        QCOMPARE(ui.editor().text(), plainCopy + QString("what? 0 "));
        QCOMPARE(ui.editor().caretLine(), 5);
        QCOMPARE(ui.editor().wrongLines(), QList{5});

        while (ui.editor().isUndoAvailable())
            QTest::keyClick(&ui.editor(), Qt::Key_Z, Qt::ControlModifier);
        EVENTUALLY(ui.says("Passed"));
        QVERIFY(ui.editor().wrongLines().empty());
        QCOMPARE(valueText(ui.window().model().settings(), "colours"), "grey");
    }

    void neitherTheWindowsUndoNorARefusalTakesCodeBack() {
        Workbench ui(copyScene());
        SettingsModel& model = ui.window().model();
        model.edit("colours", "grey");
        ui.append("// one");
        EVENTUALLY(ui.code().contains("// one"));
        model.history().undo();
        QCOMPARE(valueText(model.settings(), "colours"), "inferno");
        VERIFY_CONTAINS(ui.code(), "// one");

        model.revert(copyScene());
        VERIFY_CONTAINS(ui.editor().text(), "// one");
        QVERIFY(ui.says("Not checked"));
        ui.click("verdict offer");
        EVENTUALLY(ui.says("Passed") && ui.code().contains("// one"));
    }

    void linesAreIndentedAsTheyAreTyped() {
        const QString code = "void f() {\n"
                             "    for (;;)\n"
                             "        if (a) // why\n"
                             "            b;\n"
                             "    if (c) {\n"
                             "        d;\n"
                             "    } else\n"
                             "    {\n"
                             "        e;\n"
                             "    }\n"
                             "}\n";
        CodeEditor editor;
        for (const QString& line : code.chopped(1).split('\n')) {
            QTest::keyClicks(&editor, line.trimmed());
            QTest::keyClick(&editor, Qt::Key_Return);
        }
        QCOMPARE(editor.text(), code);
    }

    void findSelectsEachPlaceInTurn() {
        Workbench ui(copyScene());
        ui.editor().setFocus();
        QTest::keyClick(&ui.editor(), Qt::Key_F, Qt::ControlModifier);
        auto* box = ui.find<QLineEdit>("find");
        QVERIFY(box->hasFocus());
        QTest::keyClicks(box, "t ");
        QCOMPARE(ui.editor().caretLine(), 1);
        QTest::keyClick(box, Qt::Key_Return);
        QCOMPARE(ui.editor().caretLine(), 2);
        QTest::keyClick(box, Qt::Key_Escape);
        QVERIFY(ui.editor().hasFocus() && !box->isVisible());
    }

    void aTaskLoadsNoPictureAndKeepsMarkupAsText() {
        const QTemporaryDir folder;
        QImage red(40, 40, QImage::Format_RGB32);
        red.fill(Qt::red);
        QVERIFY(red.save(folder.filePath("red.png")));
        Settings settings = copyScene();
        setValue(settings, "task", QString("![](%1) **Bold** <u>x</u>").arg(folder.filePath("red.png")));
        Workbench ui(settings);
        VERIFY_CONTAINS(ui.text("task"), "Bold <u>x</u>");
        const QImage shown = ui.find<TextPage>("task")->grab().toImage();
        for (int x = 0; x < shown.width(); ++x)
            QVERIFY(shown.pixelColor(x, shown.height() / 2) != Qt::red);
    }

    void aSmallScreenKeepsRoomForCodeBesideTheOtherTools() {
        Workbench ui(test::scene("exercise-tile", "device=cpu"));
        MainWindow& window = ui.window();
        const QWidget* controls = nullptr;
        for (const QWidget* part : window.findChildren<QWidget*>())
            controls = dynamic_cast<const ControlPanel*>(part) != nullptr ? part : controls;
        EVENTUALLY(ui.says("limit"));
        QVERIFY(ui.editor().width() > 600 && !controls->isVisible());
        for (const char* key : {"size", "block", "launch"})
            QVERIFY(ui.find<QWidget>("launch bar")->findChild<ParameterEditor*>(key)->isVisible());

        ui.click("All settings");
        QVERIFY(controls->isVisible());
        ui.click("Results");
        QVERIFY(window.results().isVisible() && !controls->isVisible());
        ui.click("Results");
        for (const char* tab : {"race", "blocks", "sweeps", "timeline", "break-it", "code", ""}) {
            window.lab().showTab(tab);
            QCoreApplication::processEvents();
            QCOMPARE(window.size(), QSize(1280, 720));
        }
        window.presenter().setPresenting(true);
        QVERIFY(ui.editor().isVisible() && window.fieldView().isVisible());
        window.presenter().setPresenting(false);
        window.model().openScene("plate");
        QVERIFY(controls->isVisible() && window.results().isVisible() && !ui.editor().isVisible());
    }

    void aLessonBringsBackThePanelThatItPointsAt() {
        const QTemporaryDir folder;
        const QString lesson = "[[step]]\nscene = 'exercise-fill'\npoint = 'results'\ntext = 'Look.'\n";
        ExerciseProgress{.code = "// mine\n"}.keep("exercise-fill");
        Workbench ui(test::scene("plate", "size=9"));
        ui.window().lessonPlayer().start(
            loadLesson(test::writeFile(folder.filePath("l.toml"), lesson.toUtf8())));
        EVENTUALLY(ui.says("✗"));
        QVERIFY(ui.window().results().isVisible());
        ui.append("// the lecturer's");
        EVENTUALLY(ui.code().contains("lecturer"));
        QCOMPARE(ExerciseProgress::of("exercise-fill").code, "// mine\n");
    }
};

WARPFIELD_SUITE(WorkshopWindowTest)
#include "workshop_window_test.moc"
