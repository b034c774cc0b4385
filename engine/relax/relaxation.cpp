// The course of a run. relaxation_display.cpp has what is shown of it.
#include "engine/relax/relaxation.h"

#include "engine/relax/field_data.h"
#include "engine/text.h"

#include <QJsonArray>

#include <bit>
#include <cmath>

namespace warpfield {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

relax::Tuning tuningOf(const Settings& settings) {
    return {settings.kernel, settings.execution()};
}

} // namespace

Relaxation::Relaxation(const Settings& settings, Processor processor)
    : settings_(settings), processor_(processor),
      plate_(relax::laplacePlate(settings.size.x, settings.size.y, settings.stencil, settings.precision)),
      solver_(relax::makeSolver(processor, plate_, tuningOf(settings))) {
    start();
}

void Relaxation::reset() {
    solver_->clear();
    start();
}

void Relaxation::start() {
    run_ = {};
    solver_->advance(0, true);
    run_.startResidual = solver_->norms().residual;
    takeNorms();
    run_.latest.values[Update] = unknown; // No sweep has made a change yet.
    run_.first = run_.latest;
}

void Relaxation::takeNorms() {
    const relax::Norms norms = solver_->norms();
    run_.latest = {run_.sweeps,
                   {norms.update,
                    run_.startResidual > 0 ? norms.residual / run_.startResidual : norms.residual,
                    plate_.hasExact() ? norms.error : unknown},
                   run_.seconds};
}

void Relaxation::adjust(const Settings& settings, Processor processor) {
    if (processor != processor_) {
        std::unique_ptr<relax::Solver> successor = relax::makeSolver(processor, plate_, tuningOf(settings));
        copyField(plate_, *solver_, *successor);
        solver_ = std::move(successor);
        secondsPerPass_ = 0;
    } else if (tuningOf(settings) != tuningOf(settings_)) {
        solver_->retune(tuningOf(settings));
        secondsPerPass_ = 0;
    }
    settings_ = settings;
    processor_ = processor;
}

qint64 Relaxation::stepsToNextReport() const {
    const qint64 toReport = settings_.reportEvery - run_.sweeps % settings_.reportEvery;
    return std::clamp<qint64>(settings_.iterations - run_.sweeps, 1, toReport);
}

Work Relaxation::advance(const Budget& limit) {
    // Whole passes, in powers of two: few batch lengths mean few graphs.
    const int perPass = solver_->sweepsPerPass();
    const double cautiousPointsPerSecond = processor_ == Processor::Cuda ? 1e11 : 5e8;
    const double forecast =
        secondsPerPass_ > 0 ? secondsPerPass_ : plate_.innerPoints() / cautiousPointsPerSecond;
    const quint64 affordable =
        perPass * std::bit_floor(static_cast<quint64>(std::clamp(limit.seconds / forecast, 1.0, 1e6)));

    // A batch that is cut short only to keep time goes without norms, which cost about as much as a pass.
    const qint64 wanted = std::min(limit.steps, stepsToNextReport());
    const qint64 sweeps = std::min(wanted, static_cast<qint64>(affordable));
    const double seconds = solver_->advance(static_cast<int>(sweeps), sweeps == wanted);

    secondsPerPass_ = seconds / static_cast<double>(divideUp<qint64>(sweeps, perPass));
    run_.sweeps += sweeps;
    run_.seconds += seconds;
    if (sweeps == wanted)
        takeNorms();
    if (run_.sweeps % settings_.reportEvery == 0)
        run_.history.add(run_.latest);
    return {static_cast<double>(sweeps), seconds};
}

bool Relaxation::converged() const {
    const double norm = run_.latest.values[settings_.stop == StopOn::Update ? Update : Residual];
    const bool tested = run_.sweeps > 0 && measured() && run_.sweeps % settings_.reportEvery == 0;
    return tested && settings_.tolerance > 0 && norm <= settings_.tolerance;
}

double Relaxation::progress() const {
    return finished() ? 1 : static_cast<double>(run_.sweeps) / static_cast<double>(settings_.iterations);
}

QString Relaxation::outcome() const {
    const QString sweeps = countText(run_.sweeps) + (run_.sweeps == 1 ? " sweep" : " sweeps");
    const QString error = plate_.hasExact()
                              ? QString(" The error is %1.").arg(roundedText(run_.latest.values[Error]))
                              : QString();
    if (converged())
        return QString("Met the tolerance after %1.%2").arg(sweeps, error);
    return QString("Stopped after %1%2.%3")
        .arg(sweeps, settings_.tolerance > 0 ? ", short of the tolerance" : "", error);
}

QString Relaxation::position() const {
    return "iteration " + countText(run_.sweeps);
}

QString Relaxation::checksum() const {
    return fieldChecksum(plate_, *solver_);
}

void Relaxation::checkProbe(const Probe& point) const {
    if (point.size() != 2)
        refuse(QString("A probe on a plate has two coordinates, as in 0.5,0.25, not %1.").arg(point.size()));
    const double height = (plate_.ny - 1.0) / (plate_.nx - 1.0);
    if (point[0] < 0 || point[0] > 1 || point[1] < 0 || point[1] > height)
        refuse(QString("The probe %1,%2 is off the plate, where x goes from 0 to 1 and y from 0 to %3.")
                   .arg(exactText(point[0]), exactText(point[1]), exactText(height)));
}

QJsonObject Relaxation::results(std::span<const Probe> probes) const {
    QJsonArray probed;
    for (const Probe& point : probes)
        probed << QJsonObject{{"at", QJsonArray{point[0], point[1]}},
                              {"value", interpolate(plate_, *solver_, point[0], point[1])}};
    return {{"iterations", run_.sweeps},
            {"converged", converged()},
            {"update", numberOrNull(run_.latest.values[Update])},
            {"residual", run_.latest.values[Residual]},
            {"error", numberOrNull(run_.latest.values[Error])},
            {"seconds", run_.seconds},
            {"history", run_.history.toJson()},
            {"probes", probed}};
}

QString Relaxation::report(std::span<const Probe> probes) const {
    QString text = run_.history.toTable() + '\n' + outcome() + '\n';
    for (const Probe& point : probes)
        text += QString("u(%1, %2) = %3\n")
                    .arg(exactText(point[0]), exactText(point[1]))
                    .arg(interpolate(plate_, *solver_, point[0], point[1]), 0, 'g', 9);
    if (run_.sweeps > 0) {
        const double perSweep = run_.seconds / static_cast<double>(run_.sweeps);
        text += QString("%1 in all, %2 a sweep, %3 GLUP/s\n")
                    .arg(durationText(run_.seconds), durationText(perSweep),
                         roundedText(plate_.innerPoints() / perSweep / 1e9));
    }
    return text;
}

void Relaxation::writeField(QIODevice& file, const QString& format) const {
    (format == "npy" ? writeFieldNpy : writeFieldCsv)(plate_, *solver_, file);
}

} // namespace warpfield
