// Uses the real window as a person would: through its controls, with the mouse and the keyboard.
#pragma once

#include "tests/support/suite.h"
#include "ui/main_window.h"

#include <QTest>

namespace warpfield::test {

class WindowDriver {
public:
    /// Returns once the first frame is on the screen.
    explicit WindowDriver(const Settings& settings);

    [[nodiscard]] MainWindow& window() { return window_; }
    [[nodiscard]] const Frame& frame() const { return *window_.frame(); }
    [[nodiscard]] QString label(const QString& name) const;

    template <typename Part>
    [[nodiscard]] Part* part(const QString& key, const QString& name = {}) const {
        return window_.findChild<ParameterEditor*>(key)->findChild<Part*>(name);
    }

    void press(const QString& command);
    void choose(const QString& key, const QString& option);
    void type(const QString& key, const QString& text);
    /// Picks an entry of the export menu and answers its dialog.
    void exportTo(int entry, const QString& path);
    void answerFileDialog(const QString& path);
    void drop(const QString& path);
    /// The heatmap, or the 3D view, as it is on the screen.
    [[nodiscard]] QImage canvasImage() const;
    [[nodiscard]] bool fitsSmallScreen() const {
        return window_.minimumSizeHint().width() <= 1280 && window_.minimumSizeHint().height() <= 720;
    }

private:
    MainWindow window_;
};

} // namespace warpfield::test

#define EVENTUALLY(condition)                                                                                \
    QVERIFY2(QTest::qWaitFor([&] { return bool(condition); }, warpfield::test::patienceMilliseconds()),      \
             #condition)
