// The reasons to doubt the answer of a relaxation.
#include "engine/core/text.h"
#include "engine/simulations/plate/relaxation.h"

#include <cmath>

namespace warpfield {

namespace {

bool claimsAnAnswer(Ending ending) {
    return ending == Ending::Converged || ending == Ending::Stalled;
}

} // namespace

bool Relaxation::review(const Progress& progress) const {
    if (review_ || !claimsAnAnswer(ending()))
        return false;
    try {
        review_ = {plate_->distanceFromSolution(progress), {}};
    } catch (const Cancelled&) {
        throw;
    } catch (const OutOfMemory& error) {
        review_ = {std::nullopt, error.what()};
    } catch (const RunError& error) {
        review_ = {std::nullopt, error.what()};
    }
    return true;
}

const Relaxation::Review* Relaxation::standingReview() const {
    return review_ && claimsAnAnswer(ending()) ? &*review_ : nullptr;
}

Warning Relaxation::farFromSolution(const ErrorEstimate& estimate) const {
    const bool single = settings_.precision == Precision::Single;
    const bool coarse = status() == relax::Status::Stalled || run_.norms.update == 0;
    Warning warning{
        "far-from-solution",
        QString("The field is still up to %1 from the solution, which is %2% of its range, because %3. ")
            .arg(roundedText(estimate.distance), roundedText(100 * estimate.distance / estimate.range),
                 !coarse  ? "the tolerance is too loose for this plate"
                 : single ? "single precision cannot hold the small changes that are left"
                          : "even double precision cannot hold the small changes that are left")};
    if (coarse && !single && multigrid()) {
        warning.text +=
            "Subtract a constant from all held values, so that their differences keep more digits.";
        return warning;
    }

    // The residual starts from the size of the values, but must fall far below their range.
    const double needed = std::pow(10.0, std::floor(std::log10(1e-7 * estimate.range / estimate.size)));
    double tolerance = std::clamp(needed, 1e-16, 1e-10);
    if (multigrid() && !single && own().stop == StopOn::Residual)
        tolerance = std::min(tolerance, own().tolerance / 1000);
    const QString digits = QString::number(tolerance, 'g', 3);
    warning.text += "Use --solver multigrid --precision double --stop residual --tolerance " + digits + '.';
    warning.offer = "Finish with multigrid";
    warning.changes = "solver=multigrid precision=double stop=residual mistake=none tolerance=" + digits;
    if (settings_.launch == Launch::Cooperative)
        warning.changes += " launch=graph";
    return warning;
}

/// In a good conductor a small error of temperature is a large one of heat flow.
std::optional<Warning> Relaxation::unbalancedHeat(const ErrorEstimate& estimate) const {
    const bool level = run_.norms.highest - run_.norms.lowest <= 2 * estimate.distance + 1e-7 * estimate.size;
    if (!facts().general || level)
        return std::nullopt;
    // If heat comes in and goes out by the same edge, all net flows are rounding, and a share of them says
    // nothing. So the remainder must also matter beside what the poorest conductor would carry.
    const double leastFlow = facts().conductivity.low * estimate.range * plate_->grid().dy();
    const bool negligible = std::abs(account().remainder()) <= 1e-6 * leastFlow;
    const double share = account().imbalance();
    if (!(share > tolerableShare) || negligible)
        return std::nullopt;
    const QString digits = QString::number(std::min(1e-10, own().tolerance / 1000), 'g', 3);
    return Warning{"imbalance",
                   QString("The heat flows miss their balance by %1%, because the tolerance is too loose for "
                           "this plate. Use --solver multigrid --stop residual --tolerance %2.")
                       .arg(roundedText(100 * share), digits),
                   "Finish with multigrid", "solver=multigrid stop=residual tolerance=" + digits};
}

std::vector<Warning> Relaxation::warnings() const {
    std::vector<Warning> warnings = warningsOfPlate();
    const Review* reviewed = standingReview();
    if (reviewed == nullptr)
        return warnings;
    if (const std::optional<ErrorEstimate>& estimate = reviewed->estimate; !estimate)
        warnings.push_back({"not-checked", "The distance from the solution could not be estimated. " +
                                               reviewed->failure +
                                               " Try a smaller size, and compare the two."});
    else if (estimate->distance > tolerableShare * (estimate->range - estimate->distance))
        warnings.push_back(farFromSolution(*estimate));
    else if (const std::optional<Warning> unbalanced = unbalancedHeat(*estimate))
        warnings.push_back(*unbalanced);
    if (const std::optional<Warning> cold = belowAbsoluteZero(run_.norms.lowest))
        warnings.push_back(*cold);
    return warnings;
}

} // namespace warpfield
