// As in omega.cpp, Young's factor follows from the share of the smoothest error that a Jacobi sweep removes.
// That error looks much like the plate's answer to a source that goes with the conductivity.
#include "engine/simulations/plate/general/general_omega.h"

#include "kernels/conduction/solver.h"

#include <cmath>

namespace warpfield {
namespace {

/// With all given temperatures and fluxes at 0, and radiation as its tangent at room temperature.
conduction::Problem withEvenSource(const conduction::Problem& original) {
    constexpr double radiativeCoefficient = 6;
    conduction::Problem even = original;
    even.absoluteZero.reset();
    even.capacity = {};
    even.initial = {};
    even.exact = {};
    for (conduction::Boundary& boundary : even.boundaries) {
        const auto coefficient = [was = boundary](double x, double y, double t) {
            return was.convection(x, y, t) + radiativeCoefficient * was.emissivity(x, y, t);
        };
        boundary = {.temperature = boundary.temperature.given() ? 0.0 : conduction::Function(),
                    .convection = {coefficient, false}};
    }
    const auto source = [&p = original](double x, double y, double /*t*/) {
        return p.conductivity[p.cell(static_cast<int>(x / p.dx()), static_cast<int>(y / p.dy()))];
    };
    even.source = {source, false};
    return even;
}

/// Of −∇·(k ∇u) = λ k u, in 1/m². It is the Rayleigh quotient, and so a little too large.
double lowestEigenvalue(const conduction::Problem& p, Processor processor) {
    const double ofHalfWave = std::pow(std::numbers::pi / std::max(p.width, p.height), 2);
    const auto solver =
        conduction::makeSolver(processor, std::make_shared<conduction::Problem>(withEvenSource(p)), {},
                               {.execution = {Launch::Stream}});
    if (solver->trapped())
        return ofHalfWave;
    constexpr int cycles = 6;
    solver->advance(cycles, false);
    const auto u = std::get<std::vector<double>>(solver->readRows(0, p.ny));
    double sum = 0;
    double squares = 0;
    for (int j = 0; j < p.ny - 1; ++j)
        for (int i = 0; i < p.nx - 1; ++i) {
            const double weight = p.conductivity[p.cell(i, j)] * p.depthAt((i + 0.5) * p.dx());
            sum += weight * u[p.point(i, j)];
            squares += weight * u[p.point(i, j)] * u[p.point(i, j)];
        }
    return squares > 0 ? 0.85 * sum / squares : ofHalfWave;
}

/// What storing heat over one stage of a step adds to every eigenvalue, at the least.
double storageShift(const conduction::Problem& p, double timeStep) {
    double slowest = relax::infinity;
    for (std::size_t cell = 0; cell < p.capacity.size(); ++cell)
        if (p.conductivity[cell] > 0)
            slowest = std::min<double>(slowest, p.capacity[cell] / p.conductivity[cell]);
    return p.steady() ? 0 : slowest / (conduction::TrBdf2::d * timeStep);
}

} // namespace

double generalOmega(const conduction::Problem& problem, double timeStep, Processor processor) {
    const double diagonal = 2 / (problem.dx() * problem.dx()) + 2 / (problem.dy() * problem.dy());
    const double shift = storageShift(problem, timeStep);
    const double lowest = problem.steady() ? lowestEigenvalue(problem, processor) : 0;
    const double decay =
        std::isfinite(shift) ? std::clamp((lowest + shift) / (diagonal + shift), 1e-12, 1.0) : 1;
    return 2 / (1 + std::sqrt(decay * (2 - decay)));
}

} // namespace warpfield
