// What a relaxation has found, in numbers and in words.
#include "engine/core/text.h"
#include "engine/simulations/plate/field_data.h"
#include "engine/simulations/plate/grid.h"
#include "engine/simulations/plate/heat_flow.h"
#include "engine/simulations/plate/problem.h"
#include "engine/simulations/plate/relaxation.h"

namespace warpfield {

QString Relaxation::outcome() const {
    if (trapped_)
        return QString(
                   "There is no solution: the region at x = %1, y = %2 is insulated all round, and its net "
                   "source of %3 has nowhere to go. Hold an edge, or draw a fixed cell in it.")
            .arg(roundedText(plate_.coordinate(trapped_->i)), roundedText(plate_.coordinate(trapped_->j)),
                 roundedText(trapped_->source));
    const QString steps = countText(run_.iterations) + ' ' + stepName() + (run_.iterations == 1 ? "" : "s");
    const QString error = plate_.hasExact()
                              ? QString(" The error is %1.").arg(roundedText(run_.latest.values[Error]))
                              : QString();
    switch (status()) {
    case relax::Status::Converged: return QString("Met the tolerance after %1.%2").arg(steps, error);
    case relax::Status::Diverged:
        return QString("Diverged after %1.%2")
            .arg(steps, plate_.omega >= 2 ? " SOR converges only for omega below 2." : "");
    case relax::Status::Stalled:
        return QString("Stalled %1after %2, with a residual of %3.%4%5")
            .arg(stopRule().withinRounding(run_.norms) ? "at rounding level " : "", steps,
                 roundedText(run_.latest.values[Residual]),
                 plate_.precision == Precision::Single ? " Double precision goes further." : "", error);
    case relax::Status::Running: break;
    }
    return QString("Stopped after %1%2.%3")
        .arg(steps, own().tolerance > 0 ? ", short of the tolerance" : "", error);
}

QString Relaxation::position() const {
    return "iteration " + countText(run_.iterations);
}

QString Relaxation::checksum() const {
    return fieldChecksum(plate_, *solver_);
}

void Relaxation::checkProbe(const Probe& point) const {
    if (point.size() != 2)
        refuse(QString("A probe on a plate has two coordinates, as in 0.5,0.25, not %1.").arg(point.size()));
    const Region domain = gridOf(own()).domain();
    if (!domain.contains({point[0], point[1]}))
        refuse(QString("The probe %1,%2 is off the plate, where x goes from 0 to 1 and y from 0 to %3.")
                   .arg(exactText(point[0]), exactText(point[1]), exactText(domain.top)));
}

std::vector<Probe> Relaxation::ownProbes() const {
    std::vector<Probe> probes;
    for (const QPointF at : own().probes)
        if (gridOf(own()).domain().contains(at))
            probes.push_back({at.x(), at.y()});
    return probes;
}

Results Relaxation::results(std::span<const Probe> probes, const Progress& /*progress*/) const {
    const HeatFlow flow = heatFlow(plate_, *solver_);
    const Review* reviewed = standingReview();
    Results results{.quantities = {{"iterations", run_.iterations},
                                   {"converged", status() == relax::Status::Converged},
                                   {"ending", endingName(ending())},
                                   {"outcome", outcome()},
                                   {"update", run_.latest.values[Update]},
                                   {"residual", run_.latest.values[Residual]},
                                   {"error", run_.latest.values[Error]},
                                   {"error_estimate", reviewed != nullptr && reviewed->estimate
                                                          ? reviewed->estimate->distance
                                                          : std::nan("")}},
                    .history = run_.history};
    results.groups["heat_flow"] = {
        {"bottom", flow.bottom}, {"top", flow.top}, {"left", flow.left}, {"right", flow.right}};
    for (const Probe& point : probes)
        results.probes.push_back({point, {{"value", interpolate(plate_, *solver_, point[0], point[1])}}});
    if (plate_.method == relax::Method::Sor)
        results.quantities.set({"omega", plate_.omega});
    if (plate_.mistake == Mistake::NoGuard)
        results.quantities.set({"stray_writes", static_cast<qint64>(solver_->strayWrites())});
    return results;
}

QString Relaxation::report(const Results& results) const {
    QString text = run_.history.toTable() + '\n' + outcome() + '\n';
    if (results.quantities.hasNumber("error_estimate"))
        text += QString("The field is within about %1 of the solution of its equations.\n")
                    .arg(roundedText(results.quantities.number("error_estimate")));
    for (const ProbeResult& probe : results.probes) {
        const double value = probe.quantities.number("value");
        text += QString("u(%1) = %2\n")
                    .arg(coordinatesText(probe.at, ", "),
                         std::isnan(value) ? "no value" : QString::number(value, 'g', 9));
    }
    if (own().heatFlow) {
        QStringList flows;
        for (const Quantity& flow : results.groups.at("heat_flow"))
            flows << flow.name + ' ' + QString::number(flow.number());
        text += "Heat leaving: " + flows.join(", ") + '\n';
    }
    if (plate_.mistake == Mistake::NoGuard)
        text += countText(static_cast<qint64>(solver_->strayWrites())) + " writes fell beyond the plate.\n";
    if (run_.iterations > 0) {
        const double perStep = run_.seconds / static_cast<double>(run_.iterations);
        text +=
            QString("%1 in all, %2 a %3").arg(durationText(run_.seconds), durationText(perStep), stepName());
        text += multigrid() ? "\n" : ", " + roundedText(plate_.innerPoints() / perStep / 1e9) + " GLUP/s\n";
    }
    return text;
}

Dataset Relaxation::dataset() const {
    return fieldDataset(plate_, *solver_);
}

} // namespace warpfield
