#include "ui/plate/window_bench.h"

#include "engine/core/devices.h"
#include "engine/simulations/plate/settings.h"
#include "kernels/error.h"
#include "ui/main_window.h"
#include "ui/status_bar.h"
#include "ui/tool_bar.h"

#include <QEventLoop>

namespace warpfield {
namespace {

constexpr double watchSeconds = 3;

double headlessStepsPerSecond(const Settings& settings) {
    Session session(settings);
    session.advance({unlimitedSteps, session.simulation().followsTime() ? 1 : 0.3});
    const Stopwatch watch;
    qint64 steps = 0;
    while (watch.seconds() < watchSeconds)
        steps += session.advance({unlimitedSteps, 0.25});
    return static_cast<double>(steps) / watch.seconds();
}

/// Runs the window until it has painted a frame that `wanted` accepts. Returns the seconds that took.
double awaitFrame(MainWindow& window, const std::function<bool(const Frame&)>& wanted) {
    const Stopwatch watch;
    QEventLoop loop;
    QObject::connect(&window, &MainWindow::painted, &loop, [&] {
        if (wanted(*window.frame()))
            loop.quit();
    });
    QTimer::singleShot(std::chrono::seconds(30), &loop, [&] { loop.exit(1); });
    if (loop.exec() != 0 || !window.isVisible())
        throw RunError("The window stopped drawing during the benchmark.");
    return watch.seconds();
}

/// The slowest of several uses of a control, each timed from the call to the picture that shows its effect.
double slowestAnswer(MainWindow& window, const std::function<void(bool)>& use,
                     const std::function<bool(const Frame&, bool)>& answered) {
    double slowest = 0;
    for (int trial = 0; trial < 6; ++trial) {
        const bool away = trial % 2 == 0;
        // Let the engine get back into its stride, and catch it at a different point of a slice each time.
        QEventLoop pause;
        QTimer::singleShot(200 + 7 * trial, &pause, &QEventLoop::quit);
        pause.exec();
        const Stopwatch watch;
        use(away);
        awaitFrame(window, [&](const Frame& frame) { return answered(frame, away); });
        slowest = std::max(slowest, watch.seconds());
    }
    return slowest;
}

Measurement timeSetting(MainWindow& window, const QString& key, const QString& other) {
    const QString usual = valueText(window.model().settings(), key);
    const double seconds = slowestAnswer(
        window, [&](bool away) { window.model().edit(key, away ? other : usual); },
        [&](const Frame& frame, bool away) {
            return valueText(frame.settings, key) == (away ? other : usual);
        });
    return {"slowest answer to " + key, 1e3 * seconds, "ms"};
}

Measurement timePause(MainWindow& window) {
    const double seconds = slowestAnswer(
        window, [&](bool) { window.toolBar().toggleRunning(); },
        [](const Frame& frame, bool away) { return frame.running != away; });
    return {"slowest answer to pause and run", 1e3 * seconds, "ms"};
}

} // namespace

Benchmark benchWindow(const Settings& settings) {
    const double headless = headlessStepsPerSecond(settings);
    const Size size = settings.as<PlateSettings>().size;
    // A step in time is many cycles, so its speed is not counted in updates of points.
    const bool inTime = settings.as<PlateSettings>().duration > 0;
    const double perStep = inTime ? 1 : (size.x - 2.0) * (size.y - 2.0) / 1e9;
    const QString unit = inTime ? "steps/s" : "GLUP/s";

    MainWindow window(settings);
    DisplayPath path{};
    QObject::connect(&window, &MainWindow::painted, [&](DisplayPath used) { path = used; });
    window.show();
    awaitFrame(window, [warmUp = Stopwatch()](const Frame&) { return warmUp.seconds() > 1; });

    // Only a frame that shows a later sweep than the one before it counts.
    const qint64 firstStep = window.frame()->steps;
    qint64 lastStep = firstStep;
    int frames = 0;
    const double seconds = awaitFrame(window, [&, watch = Stopwatch()](const Frame& frame) {
        frames += std::exchange(lastStep, frame.steps) != frame.steps ? 1 : 0;
        return watch.seconds() > watchSeconds;
    });
    const double windowed = static_cast<double>(lastStep - firstStep) / seconds;
    const double atWork = 1 / window.frame()->timing.secondsPerStep;

    return {inTime ? "window-steps" : "window",
            describeProcessor(settings),
            QString("size %1, display path %2").arg(valueText(settings, "size"), pathName(path)),
            "headless",
            {{"frames", frames / seconds, "a second"},
             {"solver, headless", headless * perStep, unit, 1},
             {"solver, in the window", windowed * perStep, unit, windowed / headless},
             timeSetting(window, "block", settings.block.threads() == 128 ? "256" : "128"),
             timeSetting(window, "launch", settings.launch == Launch::Stream ? "graph" : "stream"),
             timeSetting(window, "size", QString::number(size.x + 1)),
             timeSetting(window, "view", inTime ? "flux" : "error"),
             timePause(window),
             {"solver, between pictures", atWork * perStep, unit, atWork / headless}}};
}

} // namespace warpfield
