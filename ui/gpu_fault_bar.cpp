#include "ui/gpu_fault_bar.h"

#include "engine/devices.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace warpfield {

GpuFaultBar::GpuFaultBar(SettingsModel& model, Engine& engine, QWidget* parent) : QFrame(parent) {
    setObjectName("recovery");
    setAccessibleName("The GPU has failed");
    hide();
    QLabel* text =
        makeLabel("The GPU has failed, and cannot be used until Warpfield starts again. Your scene is safe.");
    text->setWordWrap(true);
    auto* offer = new QPushButton("Run it on the CPU");
    offer->setObjectName("use CPU");
    offer->setProperty("segment", true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 10, 5);
    row->addWidget(text, 1);
    row->addWidget(offer);

    const auto appear = [this, &model] { setVisible(gpuIsLost() && model.settings().device != Device::Cpu); };
    connect(&engine, &Engine::failed, this, appear);
    connect(&engine, &Engine::refused, this, appear, Qt::QueuedConnection);
    connect(offer, &QPushButton::clicked, this, [this, &model, &engine] {
        Settings settings = model.settings();
        settings.device = Device::Cpu;
        settings.launch = std::min(settings.launch, Launch::Graph);
        model.replace(settings);
        engine.setRunning(true);
        hide();
    });
}

} // namespace warpfield
