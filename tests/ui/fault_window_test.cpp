#include "engine/core/devices.h"
#include "kernels/cuda/gpu.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QPushButton>

namespace warpfield::test {
[[gnu::weak]] void spoilGpu(); // A build without CUDA has none.
}

using namespace warpfield;
using test::scene;
using test::WindowDriver;

class FaultWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aSizeThatDoesNotFitKeepsTheRunAndNamesOneThatWould() {
        for (const Processor processor : test::processors()) {
            WindowDriver driver(
                scene("plate", QString("size=33 pace=max device=") + test::nameOf(processor)));
            EVENTUALLY(driver.frame().finished);
            const qint64 steps = driver.frame().steps;
            QString message;
            connect(&driver.window().engine(), &Engine::refused, &driver.window(),
                    [&](const QString& text) { message = text; });
            driver.type("size", "1000000");
            EVENTUALLY(!message.isEmpty());
            const double side =
                QRegularExpression("A size of (\\d+) would fit").match(message).captured(1).toDouble();
            QVERIFY2(side > 3000 && side < 200000, qPrintable(message));
            QCOMPARE(driver.window().model().settings().as<PlateSettings>().size.x, 33);
            QCOMPARE(driver.frame().steps, steps);
        }
    }

    void aRefusalStaysOnShowWhenTheRunEnds() {
        WindowDriver driver(scene("plate", "size=33 iterations=100 report-every=1 pace=100"));
        driver.window().engine().setRunning(false);
        driver.type("size", "2");
        driver.window().engine().setRunning(true);
        EVENTUALLY(driver.frame().finished);
        VERIFY_CONTAINS(driver.label("message"), "Bad size");
    }

    void aGpuThatFailsLeavesTheSceneToTheCpu() {
        // A real fault can leave the X server unable to open another OpenGL window, so it has to be asked
        // for.
        const bool real = test::hasGpu() && qEnvironmentVariableIsSet("WARPFIELD_SPOIL_GPU");
        const auto restore = qScopeGuard([] { cuda::lost = false; });
        const Settings settings = scene("plate", "size=65 top=2 pace=50");
        WindowDriver driver(settings);
        auto* offer = driver.window().findChild<QPushButton*>("use CPU");
        QVERIFY(!offer->isVisible());
        driver.window().engine().submit([real](const Session&) -> QString {
            if (real) {
                test::spoilGpu();
                return {};
            }
            cuda::lost = true;
            throw RunError("The GPU failed.");
        });
        EVENTUALLY(offer->isVisible());
        offer->click();
        EVENTUALLY(driver.frame().settings.device == Device::Cpu && driver.frame().running &&
                   driver.frame().steps > 5);
        QCOMPARE(driver.frame().processor, Processor::Cpu);
        QCOMPARE(driver.frame().settings.as<PlateSettings>().top.temperature, "2");
        QVERIFY(!offer->isVisible());
    }
};

WARPFIELD_SUITE(FaultWindowTest)
#include "fault_window_test.moc"
