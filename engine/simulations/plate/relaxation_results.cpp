// What a relaxation has found, in numbers and in words.
#include "engine/core/text.h"
#include "engine/simulations/plate/relaxation.h"

namespace warpfield {

QString Relaxation::outcome() const {
    if (const std::optional<relax::TrappedHeat>& trapped = facts().trapped)
        return QString(facts().general
                           ? "There is no solution: heat has no way out of the region at x = %1, y = %2, "
                             "which gains %3. Hold an edge of it, let it meet a fluid, or give a duration."
                           : "There is no solution: the region at x = %1, y = %2 is insulated all round, and "
                             "its net "
                             "source of %3 has nowhere to go. Hold an edge, or draw a fixed cell in it.")
            .arg(roundedText(plate_->grid().x(trapped->i)), roundedText(plate_->grid().y(trapped->j)),
                 valueWithUnit(roundedText(trapped->source), unitsOf(own()).heatFlow));
    const QString steps = counted(run_.iterations, stepName());
    const QString error = facts().hasExact
                              ? QString(" The error is %1.").arg(roundedText(run_.latest.values[Error]))
                              : QString();
    switch (status()) {
    case relax::Status::Converged:
        return QString(stopRule().status(run_.norms) == relax::Status::Converged
                           ? "Met the tolerance after %1.%2"
                           : "Converged to rounding level after %1.%2")
            .arg(steps, error);
    case relax::Status::Diverged:
        return QString("Diverged after %1.%2")
            .arg(steps, facts().omega >= 2 ? " SOR converges only for omega below 2." : "");
    case relax::Status::Stalled:
        return QString("Stalled %1after %2, with a residual of %3.%4%5")
            .arg(stopRule().withinRounding(run_.norms) ? "at rounding level " : "", steps,
                 roundedText(run_.latest.values[Residual]),
                 settings_.precision == Precision::Single ? " Double precision goes further." : "", error);
    case relax::Status::Running: break;
    }
    return QString("Stopped after %1%2.%3")
        .arg(steps, own().tolerance > 0 ? ", short of the tolerance" : "", error);
}

QString Relaxation::position() const {
    return "iteration " + countText(run_.iterations);
}

Results Relaxation::results(std::span<const Probe> probes, const Progress& /*progress*/) const {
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
    addFindings(probes, results);
    if (settings_.mistake == Mistake::NoGuard)
        results.quantities.set({"stray_writes", static_cast<qint64>(solver().strayWrites())});
    return results;
}

QString Relaxation::report(const Results& results) const {
    QString text = run_.history.toTable() + '\n' + outcome() + '\n';
    if (results.quantities.hasNumber("error_estimate"))
        text += QString("The field is within about %1 of the solution of its equations.\n")
                    .arg(roundedText(results.quantities.number("error_estimate")));
    text += findingsText(results);
    if (settings_.mistake == Mistake::NoGuard)
        text += countText(static_cast<qint64>(solver().strayWrites())) + " writes fell beyond the plate.\n";
    if (run_.iterations > 0) {
        const double perStep = run_.seconds / static_cast<double>(run_.iterations);
        text += QString("%1 in all, %2 per %3")
                    .arg(durationText(run_.seconds), durationText(perStep), stepName());
        text += multigrid() ? "\n" : ", " + roundedText(innerPoints() / perStep / 1e9) + " GLUP/s\n";
    }
    return text;
}

} // namespace warpfield
