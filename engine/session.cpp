#include "engine/session.h"

#include "engine/demos/demo.h"
#include "engine/devices.h"
#include "engine/meanings.h"
#include "engine/rays/radiation.h"
#include "engine/relax/relaxation.h"

namespace warpfield {
namespace {

std::unique_ptr<Simulation> makeSimulation(const Settings& settings, Processor processor,
                                           const Monitor& monitor, const Simulation* predecessor) {
    checkObstacles(settings);
    if (isDemo(settings.kind))
        return std::make_unique<Demo>(settings, processor);
    if (settings.kind == Kind::Rays)
        return std::make_unique<Radiation>(settings, processor, monitor,
                                           dynamic_cast<const Radiation*>(predecessor));
    return std::make_unique<Relaxation>(settings, processor);
}

} // namespace

QStringList fieldFormats(Kind kind) {
    if (isDemo(kind))
        return {"csv"};
    return {"csv", kind == Kind::Rays ? "vtu" : "npy"};
}

Session::Session(const Settings& settings, const Monitor& monitor)
    : settings_(settings), processor_(chooseProcessor(settings.device)),
      simulation_(makeSimulation(settings, processor_, monitor, nullptr)) {}

Effect Session::apply(const Settings& settings, const Monitor& monitor) {
    const Effect effect = effectOfChange(settings_, settings);
    const Processor processor = chooseProcessor(settings.device);
    checkObstacles(settings);
    if (effect == Effect::Restart)
        simulation_ = makeSimulation(settings, processor, monitor, simulation_.get());
    else if (effect != Effect::None)
        simulation_->adjust(settings, processor);
    if (effect >= Effect::Limit || settings.pace != settings_.pace)
        meter_ = {};
    settings_ = settings;
    processor_ = processor;
    return effect;
}

void Session::reset() {
    simulation_->reset();
    meter_ = {};
}

qint64 Session::advance(const Budget& limit) {
    const Stopwatch watch;
    const qint64 first = simulation_->steps();
    qint64 steps = 0;
    while (!simulation_->finished()) {
        const Work done = simulation_->advance({limit.steps - steps, limit.seconds});
        steps = simulation_->steps() - first;
        if (std::exchange(meter_.warm, true)) {
            meter_.counted.steps += done.steps;
            meter_.counted.seconds += done.seconds;
        }
        if (watch.seconds() >= limit.seconds || simulation_->stepsToNextReport() > limit.steps - steps)
            break;
    }
    return steps;
}

bool Session::step(double seconds) {
    const qint64 before = simulation_->steps();
    simulation_->advance({1, seconds});
    return simulation_->steps() != before;
}

void Session::runToEnd() {
    while (!simulation_->finished())
        advance({unlimitedSteps, 1});
}

void Session::draw(const Viewport& viewport, Heatmap& heatmap) const {
    simulation_->draw(viewport, heatmap);
    heatmap.legend.warning = mistakeNotice(settings_);
}

void Session::fill(const Viewport& viewport, Frame& frame) const {
    frame.settings = settings_;
    frame.cursor = viewport.cursor;
    frame.processor = processor_;
    frame.finished = simulation_->finished();
    frame.steps = simulation_->steps();
    const Work& counted = meter_.counted;
    frame.timing.secondsPerStep = counted.steps > 0 ? counted.seconds / counted.steps : 0;
    frame.launch = simulation_->launchShape();
    draw(viewport, frame.heatmap);
    simulation_->describe(viewport, frame);
}

QJsonObject Session::results(std::span<const Probe> probes) const {
    QJsonObject results = simulation_->results(probes);
    results["scene"] = settings_.scene;
    results["device"] = processor_ == Processor::Cuda ? "cuda" : "cpu";
    results["device_name"] = describeProcessor(processor_, settings_.threads);
    results["mistake"] = valueText(settings_, "mistake");
    results["checksum"] = simulation_->checksum();
    return results;
}

} // namespace warpfield
