#include "ui/enclosure/space_bench.h"

#include "engine/core/devices.h"
#include "engine/simulations/enclosure/display/ray_detail.h"
#include "kernels/error.h"
#include "ui/enclosure/space_view.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QEventLoop>
#include <QMouseEvent>

namespace warpfield {
namespace {

constexpr double warmUpSeconds = 1;
constexpr double turningSeconds = 4;

/// Counts the rounds of rays a second. The count moves only with whole epochs, so the clock runs from one of
/// those to another.
class RoundMeter {
public:
    void see(qint64 rounds) {
        if (rounds == latest_.rounds)
            return;
        latest_ = {rounds, watch_.seconds()};
        if (!started())
            first_ = latest_;
    }
    [[nodiscard]] bool started() const { return first_.seconds > warmUpSeconds; }
    [[nodiscard]] bool finished() const { return latest_.seconds - first_.seconds > turningSeconds; }
    [[nodiscard]] double rate() const {
        return static_cast<double>(latest_.rounds - first_.rounds) / (latest_.seconds - first_.seconds);
    }

private:
    struct Reading {
        qint64 rounds = 0;
        double seconds = 0;
    };

    Stopwatch watch_;
    Reading first_;
    Reading latest_;
};

/// The seconds that a round takes with no window, and the rate that this is.
Timing headlessTiming(const Settings& settings) {
    Session session(settings);
    RoundMeter meter;
    for (; !meter.finished(); meter.see(session.simulation().steps())) {
        if (session.simulation().finished())
            refuse("The run ended before it had been timed. Give it more --rays.");
        session.advance({unlimitedSteps, 0.25});
    }
    return session.simulation().timing(1 / meter.rate());
}

void sendMouse(QWidget& widget, QEvent::Type type, QPointF at) {
    QMouseEvent event(type, at, widget.mapToGlobal(at),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &event);
}

struct Turning {
    RoundMeter rounds;
    std::vector<double> gaps; ///< The seconds from each picture to the next.
    DisplayPath path{};
};

/// Drags to the right for as long as it takes, with a mouse that reports 125 times a second. Only a picture
/// that is turned from the one before it counts.
Turning turnWhileCasting(MainWindow& window) {
    SpaceView& view = window.spaceView();
    Turning turning;
    QEventLoop loop;
    QTimer mouse;
    mouse.setTimerType(Qt::PreciseTimer);
    QPointF at(10, 10);
    QObject::connect(&mouse, &QTimer::timeout, &loop, [&] {
        sendMouse(view, QEvent::MouseMove, at += {2, 0});
    });
    double turn = view.camera().turn;
    Stopwatch sincePicture;
    QObject::connect(&view, &SpaceView::painted, &loop, [&](DisplayPath path) {
        if (!mouse.isActive()) {
            sendMouse(view, QEvent::MouseButtonPress, at);
            mouse.start(8);
        }
        turning.path = path;
        turning.rounds.see(window.frame()->steps);
        if (std::exchange(turn, view.camera().turn) == view.camera().turn)
            return;
        if (const double gap = std::exchange(sincePicture, {}).seconds(); turning.rounds.started())
            turning.gaps.push_back(gap);
        if (turning.rounds.finished())
            loop.quit();
    });
    QTimer::singleShot(std::chrono::minutes(3), &loop, [&] { loop.exit(1); });
    if (loop.exec() != 0 || !window.isVisible())
        throw RunError("The window stopped drawing, or the rays are too slow to be timed.");
    return turning;
}

} // namespace

Benchmark benchSpaceView(const Settings& settings) {
    if (settings.as<RaySettings>().view != RayView::Walls)
        refuse("bench window-3d times the 3D view, so it takes no other --view than walls.");
    const Timing headless = headlessTiming(settings);

    MainWindow window(settings);
    window.show();
    const Turning turning = turnWhileCasting(window);
    const double seconds = std::reduce(turning.gaps.begin(), turning.gaps.end());
    const double share = turning.rounds.rate() * headless.secondsPerStep;
    const rays::Mesh& mesh = RayDetail::of(*window.frame())->geometry->mesh;
    return {"window-3d",
            describeProcessor(settings),
            QString("%1 cells, %2 wall triangles, %3")
                .arg(countText(std::ssize(mesh.cells)), countText(std::ssize(mesh.faces)),
                     turning.path == DisplayPath::Image ? "no OpenGL" : "OpenGL"),
            "headless",
            {{"frames while turning", static_cast<double>(turning.gaps.size()) / seconds, "a second"},
             {"longest wait for a frame", 1e3 * std::ranges::max(turning.gaps), "ms"},
             {"caster, headless", headless.rate, headless.rateUnit, 1},
             {"caster, in the window", share * headless.rate, headless.rateUnit, share}}};
}

} // namespace warpfield
