// Uses the window of the kernel workshop as a student would, and has a small scene to use it on.
#pragma once

#include "engine/run/scenes.h"
#include "tests/support/window_driver.h"
#include "ui/workshop/code_editor.h"
#include "ui/workshop/kernel_scene.h"
#include "ui/workshop/text_page.h"

#include <QAbstractButton>
#include <QDir>
#include <QTabBar>

namespace warpfield::test {

inline constexpr auto plainCopy = R"(__global__ void copy(float* b, const float* a) {
    int t = threadIdx.x;
    b[t] = a[t];
}
)";

/// One warp copies 32 floats, of which the one at i is i.
inline Settings copyScene(const QString& code = plainCopy) {
    Settings settings = loadScene("kernel").type->defaultSettings();
    settings.scene = "copy.toml";
    settings.title = "Copy";
    settings = changed(settings, "device=cpu size=32x1 block=32");
    setValue(settings, "code", code);
    setValue(settings, "solution", plainCopy);
    setValue(settings, "arguments", "float b[nx] = 0; const float a[nx] = i");
    return settings;
}

class Workbench : public WindowDriver {
public:
    explicit Workbench(const Settings& settings) : WindowDriver(settings) {
        window().activateWindow();
        EVENTUALLY(window().isActiveWindow());
    }

    template <typename Part>
    Part* find(const QString& name) {
        for (QWidget* widget : window().findChildren<QWidget*>(name))
            if (auto* part = dynamic_cast<Part*>(widget))
                return part;
        qFatal("The window has no %s.", qPrintable(name));
    }
    CodeEditor& editor() { return *find<CodeEditor>("code editor"); }
    QString code() { return kernelOf(window().model().settings())->code.text; }
    QString sentence() { return find<QWidget>("verdict sentence")->accessibleName(); }
    QString text(const QString& page) { return find<TextPage>(page)->toPlainText(); }
    void click(const QString& button) { find<QAbstractButton>(button)->click(); }
    bool says(const QString& state) { return label("verdict state").contains(state); }

    void write(const QString& code) { editor().replaceWith(code); }
    void mend(const QString& from, const QString& to) { write(editor().text().replace(from, to)); }
    void append(const QString& keys) {
        editor().setFocus();
        QTest::keyClick(&editor(), Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(&editor(), keys);
    }
    void showTab(const QString& title) {
        auto* tabs = find<QTabBar>("inspector");
        for (int tab = 0; tab < tabs->count(); ++tab)
            if (tabs->tabText(tab) == title)
                tabs->setCurrentIndex(tab);
    }
};

/// Removes the autosaves and the progress in exercises that a test has left in the suite's data folder.
inline void forgetKeptWork() {
    QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/warpfield").removeRecursively();
}

} // namespace warpfield::test
