#include "engine/simulations/enclosure/warnings/resolution_warnings.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/warnings/rounding_warnings.h"

#include <cmath>

namespace warpfield {
namespace {

constexpr auto resolutionStage = "Checking the cells";

/// The inverse of the distance over which radiation forgets where it came from, in 1/m.
double attenuationOf(const RayProblem& problem, const GasState& gas) {
    const double absorption = problem.gas.spectrum().planckMean(gas);
    return std::sqrt(std::abs(absorption * (absorption + gas.scattering)));
}

/// The shortest edge along which much of the change happens, so that a flat cell counts as thin if the gas
/// varies only across it.
double lengthOfChange(const rays::Mesh& mesh, int cell, const std::array<double, 4>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    const rays::Corners& corners = mesh.cells[cell];
    double shortest = std::numeric_limits<double>::infinity();
    for (int from = 0; from < 3; ++from)
        for (int to = from + 1; to < 4; ++to)
            if (std::abs(values[to] - values[from]) >= 0.3 * (most - least))
                shortest = std::min(shortest, length(mesh.nodes[corners[to]] - mesh.nodes[corners[from]]));
    return shortest;
}

/// The optical thickness of cells along a change of the gas that the rays do not follow.
class ThicknessGauge {
public:
    explicit ThicknessGauge(const RayProblem& problem)
        : problem_(problem),
          leastChange_(std::max(1e-4 * problem.powers.width(), 2e-7 * problem.powers.highest)) {
        for (std::size_t node = 0; node < problem.mesh().nodes.size(); ++node) {
            const GasState gas = problem.gas.atNode(node);
            powers_.push_back(rays::emissivePower(gas.kelvin));
            attenuations_.push_back(attenuationOf(problem, gas));
        }
    }

    /// Zero if the gas does not change. Linear emission gives the right mean over a cell, but div q at a
    /// point feels the kinks between the cells.
    [[nodiscard]] double thickness(int cell, bool atPoints) const {
        const GasState& middle = problem_.gas.inCell(cell);
        const double attenuation = attenuationOf(problem_, middle);
        const auto [powers, powerChange] = around(cell, powers_, rays::emissivePower(middle.kelvin));
        const auto [attenuations, attenuationChange] = around(cell, attenuations_, attenuation);
        double thickness = 0;
        if (powerChange > leastChange_)
            thickness = attenuation * lengthOfChange(problem_.mesh(), cell, powers);
        if (thickness > thickest && !atPoints && !problem_.gas.isSampled(cell))
            thickness = 0;
        if (attenuationChange > 0.5 * attenuation && (atPoints || !isUniform(cell)))
            thickness =
                std::max(thickness, attenuationChange * lengthOfChange(problem_.mesh(), cell, attenuations));
        return thickness;
    }

    /// In a gas that is thick as a whole, div q is then about 15% off.
    static constexpr double thickest = 0.6;

private:
    /// The values at the cell's corners, and how far they stray from `middle`.
    [[nodiscard]] std::pair<std::array<double, 4>, double>
    around(int cell, const std::vector<double>& atNodes, double middle) const {
        std::array<double, 4> values{};
        double change = 0;
        for (int corner = 0; corner < 4; ++corner) {
            values[corner] = atNodes[problem_.mesh().cells[cell][corner]];
            change = std::max(change, std::abs(values[corner] - middle));
        }
        return {values, change};
    }

    /// Whether all but the temperature is known to be the same throughout the cell, as beside a jump on its
    /// faces.
    [[nodiscard]] bool isUniform(int cell) const {
        return std::ranges::all_of(problem_.gas.properties(), [&](const GasModel::Property& property) {
            const CellValues values = property.field.within(cell);
            return property.member == &GasState::kelvin ||
                   (!values.isSample && std::ranges::count(values.corners, values.corners[0]) == 4);
        });
    }

    const RayProblem& problem_;
    double leastChange_;
    std::vector<double> powers_;
    std::vector<double> attenuations_;
};

std::optional<Warning> thickCellsWarning(const RayProblem& problem, const Progress& progress) {
    const rays::Mesh& mesh = problem.mesh();
    const ThicknessGauge gauge(problem);
    // Nothing is interpolated in equilibrium, where the rays find the temperature of every point.
    std::vector<bool> atPoints(mesh.cells.size(), !problem.plan.atCells && !problem.gas.inEquilibrium());
    for (const SitePlan::ProfileSites& placed : problem.plan.profile)
        if (placed.point.inGas && !problem.gas.inEquilibrium())
            atPoints[placed.point.inGas->cell] = true;
    qint64 count = 0;
    double worst = 0;
    int worstCell = 0;
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        progress.count(resolutionStage, cell, mesh.cells.size());
        const double thickness = gauge.thickness(cell, atPoints[cell]);
        count += thickness > ThicknessGauge::thickest ? 1 : 0;
        if (thickness > worst) {
            worst = thickness;
            worstCell = cell;
        }
    }
    if (count == 0)
        return std::nullopt;
    const bool meansAreRight = gauge.thickness(worstCell, false) == 0;
    Warning warning{
        "thick-cells",
        QString("The gas varies across optically thick cells (%1 of %2), and the thickest, at %3, has an "
                "optical thickness of %4. %5 Make the cells there at least %6 times smaller")
            .arg(countText(count), countText(std::ssize(mesh.cells)), roundedPlace(mesh.centroid(worstCell)),
                 roundedText(worst),
                 meansAreRight ? "At single points, div q may then be off by far more than its error bar."
                               : "Rays take these cells as uniform, so div q and the wall loads may be off "
                                 "by far more than their error bars.",
                 roundedText(std::ceil(worst / ThicknessGauge::thickest)))};
    if (meansAreRight && !problem.plan.atCells)
        return Warning{warning.code, warning.text + ", or take means over the cells, with --at cells.",
                       "Take means over cells", "at=cells"};
    warning.text += '.';
    return warning;
}

/// Linear emission widens a flame that is narrower than the cells, or misses it between the nodes.
std::optional<Warning> curvatureWarning(const RayProblem& problem, const Progress& progress) {
    const rays::Mesh& mesh = problem.mesh();
    double missed = 0;
    double emitted = 0; // Beyond what the gas would emit if it were all as cold as its coldest part.
    double absorbing = 0;
    double coldest = std::numeric_limits<double>::infinity();
    for (int cell = 0; cell < std::ssize(mesh.cells) && !problem.gas.inEquilibrium(); ++cell) {
        progress.count(resolutionStage, cell, mesh.cells.size());
        double linear = 0;
        for (int grey = 0; grey < problem.greyGases(); ++grey)
            linear += problem.enclosure.cells[grey * mesh.cells.size() + cell].power;
        const GasState& middle = problem.gas.inCell(cell);
        const double weight = problem.gas.spectrum().planckMean(middle) * mesh.volume(cell);
        // The mean of a quadratic over a tetrahedron is 4/5 of its value in the middle and 1/5 of that of the
        // corners.
        const double mean =
            problem.gas.isAveraged(cell) ? linear : 0.8 * rays::emissivePower(middle.kelvin) + 0.2 * linear;
        missed += weight * (mean - linear);
        emitted += weight * mean;
        absorbing += weight;
        coldest = std::min({coldest, linear, problem.powers.lowest});
    }
    const double scale = emitted - absorbing * coldest;
    if (!(std::abs(missed) > 0.1 * scale && std::abs(missed) > 1e-4 * emitted))
        return std::nullopt;
    return Warning{
        "unresolved-length",
        QString("The temperature changes too sharply for the cells, in each of which the rays take σT⁴ as "
                "linear. They miss the gas's emission by about %1 W. The error bars do not cover this. "
                "Use smaller cells around the hot or cold regions.")
            .arg(roundedText(4 * std::abs(missed)))};
}

/// A mean keeps a formula's total, but not where in the cell or the triangle it lies.
std::optional<Warning> roughnessWarning(const Roughness& formula, bool heatFlows) {
    constexpr double tolerable = 0.05;
    if (formula.inDoubt > tolerable)
        return Warning{
            "unresolved-length",
            QString("The formula for the %1 may hold something near %2 that is too thin or too fine "
                    "to be found, such as a condition that is met only on a surface or a line. The "
                    "error bars do not cover this. Give that part some thickness, or simplify the "
                    "formula.")
                .arg(formula.name, roundedPlace(formula.worst))};
    if (formula.misplaced <= tolerable || !heatFlows)
        return std::nullopt;
    return Warning{
        "unresolved-length",
        QString(
            "The %1 changes sharply within %2 of the %3, most of all at %4. Each takes its mean, which keeps "
            "the total, but moves %5% of it by up to the size of a cell. The error bars do not cover this. "
            "Use smaller cells there, or a mesh that follows the outline.")
            .arg(formula.name, countText(formula.elements), formula.onWalls ? "walls' triangles" : "cells",
                 roundedPlace(formula.worst),
                 QString::number(std::min(100 * formula.misplaced, 100.0), 'f', 0))};
}

} // namespace

std::vector<Warning> resolutionWarnings(const RayProblem& problem, const rays::Method& method,
                                        const Progress& progress) {
    std::vector<Warning> warnings;
    const auto add = [&](std::optional<Warning> warning) {
        if (warning)
            warnings.push_back(std::move(*warning));
    };
    // At one temperature, every ray gathers the same wherever it goes.
    const bool heatFlows = problem.powers.heatFlows();
    if (heatFlows)
        add(thickCellsWarning(problem, progress));
    add(curvatureWarning(problem, progress));
    for (const GasModel::Property& property : problem.gas.properties())
        for (const Roughness& formula : property.field.roughness())
            add(roughnessWarning(formula, heatFlows));
    for (const Roughness& formula : problem.walls.roughness())
        add(roughnessWarning(formula, heatFlows));
    if (heatFlows || method.viewFactors) {
        add(walkWarning(problem, method.precision, heatFlows));
        add(storageWarning(problem, progress));
    }
    return warnings;
}

std::optional<Warning> thickProbeWarning(const RayProblem& problem, std::span<const ProbeRun> probes) {
    if (probes.empty() || !problem.plan.atCells || problem.gas.inEquilibrium() || !problem.powers.heatFlows())
        return std::nullopt;
    const ThicknessGauge gauge(problem);
    for (const ProbeRun& probe : probes)
        if (const double thickness = gauge.thickness(probe.location.cell, true);
            thickness > ThicknessGauge::thickest)
            return Warning{
                "thick-cells",
                QString("The probe at %1 lies in a cell across which the gas varies, and whose optical "
                        "thickness is %2. Its div q may be off by far more than its error bar. Read the "
                        "cell's mean in its place, or make the cells there smaller.")
                    .arg(pointText(probe.at), roundedText(thickness))};
    return std::nullopt;
}

} // namespace warpfield
