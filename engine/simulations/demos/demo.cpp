// The course of the runs, and their results. demo_display.cpp has what is shown of them.
#include "engine/simulations/demos/demo.h"

#include "engine/core/checksum.h"
#include "engine/core/text.h"
#include "kernels/cuda/gpu.h"
#include "kernels/demos/launch_plan.h"

namespace warpfield {
namespace {

demos::Setup setupOf(const Settings& settings) {
    const auto& own = settings.as<DemoSettings>();
    demos::Setup setup{.scene = own.scene,
                       .memory = own.memory,
                       .mistake = settings.mistake,
                       .execution = settings.execution()};
    setup.rounds = own.rounds;
    if (own.scene == demos::Scene::TinyKernels)
        setup.size = {own.integers};
    else
        setup.size = {own.size.x, own.size.y, std::max(own.size.z, 1)};
    return setup;
}

/// Usually all of them. It is planned and never timed, so that no clock has a say in a broken run's answer.
int roundsPerBatch(const demos::Setup& setup, Processor processor) {
    constexpr double pointsPerBatch = 1 << 26;
    double rounds = pointsPerBatch / static_cast<double>(setup.threads().count());
    if (processor == Processor::Cuda && setup.fusesRounds())
        rounds = std::min<double>(rounds, demos::roundsInOneLaunch(setup, cuda::card()));
    return static_cast<int>(std::clamp(rounds, 1.0, 10'000.0));
}

/// For one round, or for one batch of a kernel that does many.
qint64 launchesOf(const demos::Setup& setup, Processor processor, int rounds) {
    if (processor == Processor::Cuda)
        return std::ssize(demos::partsOf(setup, cuda::card(), rounds));
    return setup.fusesRounds() ? 1 : setup.stepsOfRound();
}

int sidesOf(const demos::Setup& setup) {
    return setup.scene == demos::Scene::TinyKernels ? 1 : setup.scene == demos::Scene::ThreeSteps ? 2 : 3;
}

QStringList arrayNames(const demos::Setup& setup) {
    return setup.scene == demos::Scene::NestedStruct ? QStringList{"qv", "t"} : QStringList{"value"};
}

/// Probes count from 1, like the axes of the picture.
std::array<int, 3> pointOfProbe(const Probe& probe) {
    std::array<int, 3> point{};
    std::ranges::transform(probe, point.begin(), [](double index) { return qRound(index) - 1; });
    return point;
}

} // namespace

Demo::Demo(const Start& start)
    : settings_(start.settings), processor_(start.processor), setup_(setupOf(settings_)),
      experiment_(demos::makeExperiment(processor_, setup_)) {
    Demo::reset();
}

void Demo::reset() {
    timings_ = {};
    experiment_->clear();
    takeAnswer();
}

void Demo::adjust(const Settings& settings, Processor processor) {
    if (processor != processor_ || settings.execution() != settings_.execution()) {
        experiment_ = demos::makeExperiment(processor, setupOf(settings));
        setup_ = setupOf(settings);
        timings_ = {};
    }
    settings_ = settings;
    processor_ = processor;
}

void Demo::takeAnswer() {
    answer_ = {setup_, experiment_->read(), {}, experiment_->traffic()};
    answer_.audit = demos::audit(setup_, answer_.arrays);
}

Work Demo::advance(const Budget& /*limit*/) {
    if (timings_.rounds == 0)
        experiment_->clear();
    const int rounds = std::min(roundsPerBatch(setup_, processor_), setup_.rounds - timings_.rounds);
    const double seconds = experiment_->run(rounds);
    timings_.secondsSoFar += seconds;
    timings_.rounds = (timings_.rounds + rounds) % setup_.rounds;
    if (timings_.rounds == 0) {
        takeAnswer();
        timings_.seconds.push_back(std::exchange(timings_.secondsSoFar, 0));
        timings_.history.add(
            {steps(), {static_cast<double>(answer_.audit.mismatches)}, timings_.seconds.back()});
    }
    return {static_cast<double>(rounds) / setup_.rounds, seconds};
}

double Demo::seconds() const {
    if (steps() < 2)
        return 0;
    std::vector<double> timed(timings_.seconds.begin() + 1, timings_.seconds.end());
    std::ranges::sort(timed);
    return timed[timed.size() / 2];
}

qint64 Demo::launchesPerRun() const {
    if (setup_.scene == demos::Scene::NestedStruct && setup_.memory == demos::Memory::ShallowCopy)
        return 0;
    // A batch has several rounds only if they fit into one launch, so a shorter last batch takes one too.
    const int together = setup_.fusesRounds() ? roundsPerBatch(setup_, processor_) : 1;
    return divideUp(setup_.rounds, together) * launchesOf(setup_, processor_, together);
}

double Demo::valueAt(int array, const std::array<int, 3>& point) const {
    return answer_.arrays[array][answer_.setup.stored().index(point[0], point[1], point[2])];
}

double Demo::progress() const {
    return std::min((static_cast<double>(steps()) + 1.0 * timings_.rounds / setup_.rounds) / runs, 1.0);
}

QString Demo::position() const {
    return QString("run %1 of %2").arg(std::min<qint64>(steps() + 1, runs)).arg(runs);
}

QString Demo::outcome() const {
    if (launchesPerRun() == 0)
        return "The copied struct still points into host memory, so the kernel was not launched: it would "
               "fault.";
    const demos::Audit& audit = answer_.audit;
    if (audit.mismatches > 0)
        return QString("%1 values are wrong, by up to %2.")
            .arg(countText(audit.mismatches), roundedText(audit.largestDifference));
    if (audit.strayWrites > 0)
        return QString("Every value is right, but %1 writes went past the end.")
            .arg(countText(audit.strayWrites));
    if (setup_.mistake == Mistake::NoGuard)
        return "Every value is right, and nothing strayed: this size happens to fill the last block.";
    if (setup_.mistake == Mistake::BlockBarrier && setup_.blocks().count() == 1)
        return "Every value is right, but only because one block covers the whole mesh.";
    return "Every value is right.";
}

QString Demo::checksum() const {
    Checksum checksum;
    const demos::Extent size = answer_.setup.size;
    for (const std::vector<double>& array : answer_.arrays)
        for (int k = 0; k < size.z; ++k)
            for (int j = 0; j < size.y; ++j)
                checksum.add(std::span(array).subspan(answer_.setup.stored().index(0, j, k), size.x));
    return checksum.text();
}

void Demo::checkProbe(const Probe& point) const {
    const std::array sides{setup_.size.x, setup_.size.y, setup_.size.z};
    if (std::ssize(point) != sidesOf(setup_))
        refuse(QString("A probe in this scene is %1, counted from 1.")
                   .arg(QString("i,j,k").left(2 * sidesOf(setup_) - 1)));
    for (std::size_t axis = 0; axis < point.size(); ++axis)
        if (point[axis] < 1 || point[axis] > sides[axis])
            refuse(QString("The probe's index %1 is outside the array, which goes from 1 to %2.")
                       .arg(exactText(point[axis]))
                       .arg(sides[axis]));
}

Results Demo::results(std::span<const Probe> probes, const Progress& /*progress*/) const {
    Results results{.quantities = {{"mismatches", qint64{answer_.audit.mismatches}},
                                   {"stray_writes", qint64{answer_.audit.strayWrites}},
                                   {"launches", launchesPerRun()}}};
    if (setup_.scene == demos::Scene::NestedStruct)
        results.quantities.merge(
            {{"bytes_moved", answer_.traffic.bytes, "B"},
             {"points_into", QString::fromStdString(answer_.traffic.pointers.front().place)}});
    const QStringList names = arrayNames(setup_);
    for (const Probe& probe : probes) {
        results.probes.push_back({probe, {}});
        for (int array = 0; array < names.size(); ++array)
            results.probes.back().quantities.set({names[array], valueAt(array, pointOfProbe(probe))});
    }
    return results;
}

QString Demo::report(const Results& results) const {
    QString text;
    for (const Readout& readout : readouts())
        text += readout.label.leftJustified(16) + readout.value + '\n';
    for (const Table& table : tables()) {
        text += '\n' + table.title + " (" + table.headers.front().toLower() + ")\n";
        for (const QStringList& row : table.rows)
            text += "  " + row.front().leftJustified(14) + row.mid(1).join("   ") + '\n';
    }
    for (const ProbeResult& probe : results.probes)
        for (const Quantity& quantity : probe.quantities)
            text +=
                QString("%1(%2) = %3\n").arg(quantity.name, coordinatesText(probe.at, ", "), quantity.text());
    return text + '\n' + outcome() + '\n';
}

Dataset Demo::dataset() const {
    const demos::Extent size = answer_.setup.size;
    Grid grid{.sides = {size.x, size.y, size.z}, .indexed = true};
    grid.sides.resize(sidesOf(setup_));

    Dataset dataset{grid};
    const QStringList names = arrayNames(setup_);
    for (int array = 0; array < names.size(); ++array)
        dataset.pointArrays.push_back(computedArray(names[array], {}, [=, this](qint64 point) {
            const auto at = static_cast<int>(point);
            return valueAt(array, {at % size.x, at / size.x % size.y, at / size.x / size.y});
        }));
    return dataset;
}

} // namespace warpfield
