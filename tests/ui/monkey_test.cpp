// Uses the window's controls at random while the engine runs. WARPFIELD_MONKEY_SECONDS makes it go on for
// longer, and WARPFIELD_MONKEY_SEED sends it another way.
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/enclosure/space_view.h"
#include "ui/field_view.h"
#include "ui/homework/homework_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/workshop/code_editor.h"

#include <QtWidgets>

#include <malloc.h>

#include <random>

using namespace warpfield;

namespace {

class Monkey {
public:
    Monkey(MainWindow& window, unsigned seed) : window_(window), random_(seed) {}

    void act() {
        QList<QWidget*> controls;
        for (QWidget* widget : window_.findChildren<QWidget*>())
            if (widget->isVisible() && widget->isEnabled() && widget->focusPolicy() != Qt::NoFocus)
                controls << widget;
        if (below(25) == 0)
            window_.model().openScene(pick(sceneNames()));
        else if (below(100) == 0)
            window_.model().openScene(exercises()[below(std::ssize(exercises()))].name);
        else if (below(60) == 0)
            window_.lessonPlayer().start(loadLesson(pick(lessonNames())));
        else if (window_.lessonPlayer().active() && below(4) == 0)
            window_.lessonPlayer().next();
        else if (below(150) == 0)
            window_.homework().toggle()->trigger();
        else if (!controls.empty())
            use(pick(controls));
        keepSmall();
        QTest::qWait(below(12));
    }

private:
    int below(qsizetype end) { return static_cast<int>(random_() % end); }

    template <typename Item>
    Item pick(const QList<Item>& items) {
        return items[below(items.size())];
    }

    void use(QWidget* control) {
        if (auto* slider = qobject_cast<QSlider*>(control)) {
            slider->setValue(
                below(slider->maximum() / (slider->accessibleName().contains("size") ? 2 : 1) + 1));
        } else if (auto* menu = qobject_cast<QComboBox*>(control)) {
            QTest::keyClick(menu, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* tabs = qobject_cast<QTabBar*>(control)) {
            tabs->setCurrentIndex(below(tabs->count()));
        } else if (auto* counter = qobject_cast<QSpinBox*>(control)) {
            counter->stepBy(below(7) - 3);
        } else if (auto* editor = dynamic_cast<CodeEditor*>(control)) {
            editor->goTo(1 + below(editor->lines()));
            QTest::keyClicks(editor, pick<QString>({"", "// ", ";", "x", "__syncthreads();"}));
        } else if (auto* box = qobject_cast<QLineEdit*>(control)) {
            box->selectAll();
            QTest::keyClicks(box, pick<QString>({"0", "1", "7", "33", "0,5", "-1", "x*y", "1/x", "sin(",
                                                 "insulated", "8x4", "<b>"}));
            QTest::keyClick(box, Qt::Key_Return);
        } else if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            QTimer answer; // A button with a menu does not return until the menu has closed.
            QObject::connect(&answer, &QTimer::timeout, button, [this] { answerMenu(); });
            answer.start(1);
            button->click();
        } else if (qobject_cast<FieldView*>(control) != nullptr ||
                   qobject_cast<SpaceView*>(control) != nullptr) {
            const auto somewhere = [&] { return QPoint(below(control->width()), below(control->height())); };
            QTest::mousePress(control, Qt::LeftButton, {}, somewhere());
            QTest::mouseMove(control, somewhere());
            QTest::mouseRelease(control, Qt::LeftButton, {}, somewhere());
            QTest::keyClick(control,
                            pick<Qt::Key>({Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Left, Qt::Key_Space}));
        }
        for (QDialog* dialog : window_.findChildren<QDialog*>())
            dialog->reject();
    }

    void answerMenu() {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        if (menu == nullptr)
            return;
        menu->close();
        if (QAction* action = pick(menu->actions()); !action->text().remove('&').contains("Quit"))
            action->trigger();
    }

    /// Large runs would only make the test slow.
    void keepSmall() {
        const Settings& settings = window_.model().settings();
        const bool solid = offers(settings, "slice-at");
        const QStringList sides = splitDimensions(valueText(settings, "size"));
        double points = 1;
        for (int axis = 0; axis < (solid ? 3 : 2); ++axis)
            points *= sides.value(axis, sides.front()).toDouble();
        if (points > (solid ? 1e3 : 3e5))
            window_.model().edit("size", "9");
    }

    MainWindow& window_;
    std::mt19937 random_;
};

/// The allocator keeps freed pages for later use, and is first told to give them back.
double residentMebibytes() {
    malloc_trim(0);
    return test::contentsOf("/proc/self/statm").split(' ').value(1).toDouble() / 256;
}

/// Of the heap alone, without the libraries' code and what OpenGL has mapped.
double allocatedMebibytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

public slots:
    /// Takes the place of a browser.
    void ignorePage(const QUrl& /*page*/) {}

private slots:
    void theWindowStillGivesRightAnswersAfterRandomUse() {
        const Settings settings = test::scene("plate", "size=33 pace=max");
        test::WindowDriver driver(settings);
        MainWindow& window = driver.window();
        QDesktopServices::setUrlHandler("file", this, "ignorePage");
        const auto restore = qScopeGuard([] { QDesktopServices::unsetUrlHandler("file"); });
        Monkey monkey(window, qEnvironmentVariableIntValue("WARPFIELD_MONKEY_SEED"));
        const int seconds = qEnvironmentVariableIntValue("WARPFIELD_MONKEY_SECONDS");
        const Stopwatch watch;
        for (int action = 1; action <= 400 || watch.seconds() < seconds; ++action) {
            monkey.act();
            if (action % 1000 == 0)
                qInfo("%d actions, %.0f s, %.0f MiB resident, %.0f MiB allocated", action, watch.seconds(),
                      residentMebibytes(), allocatedMebibytes());
        }

        window.lessonPlayer().end();
        window.model().replace(settings);
        window.engine().reset();
        const quint64 serial = window.engine().setRunning(true);
        EVENTUALLY(driver.frame().answers >= serial && driver.frame().finished);
        QString checksum;
        connect(&window.engine(), &Engine::said, &window, [&](const QString& text) { checksum = text; });
        window.engine().submit([](const Session& session) { return session.simulation().checksum(); });
        const QString expected = test::resultsOf(settings)["checksum"].toString();
        EVENTUALLY(checksum == expected);
    }
};

WARPFIELD_SUITE(MonkeyTest)
#include "monkey_test.moc"
