// Uses the 3D view of a window, at places that are given in metres.
#pragma once

#include "engine/simulations/enclosure/display/ray_detail.h"
#include "tests/support/scene.h"
#include "tests/support/window_driver.h"
#include "ui/enclosure/space_view.h"

namespace warpfield::test {

class SpaceDriver : public WindowDriver {
public:
    /// Returns once the run has ended and has been checked, so that no warning comes to move the picture.
    explicit SpaceDriver(const Settings& settings) : WindowDriver(settings) { settle(); }

    [[nodiscard]] SpaceView& view() { return window().spaceView(); }
    [[nodiscard]] const RaySettings& own() { return window().model().settings().as<RaySettings>(); }
    [[nodiscard]] const RayDetail& detail() const { return *RayDetail::of(frame()); }
    [[nodiscard]] const Scenery& scenery() const { return *detail().scenery; }
    [[nodiscard]] QPoint pixelOf(rays::Point point) { return view().toPixel(point).toPoint(); }

    /// Waits until the frame is that of a finished and checked run of the present settings.
    void settle() {
        window().engine().refresh();
        EVENTUALLY(effectOfChange(frame().settings, window().model().settings()) == Effect::None &&
                   frame().finished);
        const quint64 serial = window().engine().submit([](const Session& session) {
            session.simulation().review({});
            return QString();
        });
        EVENTUALLY(frame().answers >= serial);
        QCoreApplication::processEvents();
    }

    void edit(const QString& key, const QString& text) {
        window().model().edit(key, text);
        settle();
    }

    [[nodiscard]] QColor colourAt(rays::Point point) {
        return canvasImage().pixelColor(pixelOf(point) - view().findChild<QWidget*>("space canvas")->pos());
    }

    /// What the status bar says with the cursor there.
    [[nodiscard]] QString readingAt(rays::Point point) {
        const QPointF pixel = view().toPixel(point);
        QMouseEvent move(QEvent::MouseMove, pixel, view().mapToGlobal(pixel), Qt::NoButton, Qt::NoButton, {});
        QCoreApplication::sendEvent(&view(), &move);
        return label("cursor");
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(&view(), Qt::LeftButton, keys, from);
        QTest::mouseMove(&view(), to);
        QTest::mouseRelease(&view(), Qt::LeftButton, keys, to);
    }
};

} // namespace warpfield::test
