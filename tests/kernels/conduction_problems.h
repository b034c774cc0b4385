// Conduction problems for the tests, and a direct solve that shares no code with the solvers.
#pragma once

#include "kernels/conduction/problem.h"

#include <algorithm>
#include <array>
#include <random>

namespace warpfield::test {

using conduction::Problem;

/// Insulated all round, with cells as nearly square as the height allows. Steady unless it has a capacity.
inline Problem slab(double width, double height, int nx, double conductivity, double capacity = 0) {
    Problem problem{nx, static_cast<int>(std::lround(height / width * (nx - 1))) + 1, width, height};
    problem.conductivity.assign(problem.cells(), static_cast<float>(conductivity));
    problem.capacity.assign(capacity > 0 ? problem.cells() : 0, static_cast<float>(capacity));
    return problem;
}

struct Box {
    double left, bottom, right, top;
};

/// Sets the cells whose middles lie in the box.
template <typename Value>
void paint(const Problem& problem, std::vector<Value>& cells, const Box& box, double value) {
    for (int j = 0; j < problem.ny - 1; ++j)
        for (int i = 0; i < problem.nx - 1; ++i) {
            const double x = (i + 0.5) * problem.dx();
            const double y = (j + 0.5) * problem.dy();
            if (x > box.left && x < box.right && y > box.bottom && y < box.top)
                cells[problem.cell(i, j)] = static_cast<Value>(value);
        }
}

inline conduction::BoundaryId fill(Problem& problem, const Box& box, const conduction::Boundary& boundary) {
    const conduction::BoundaryId id = problem.add(boundary);
    problem.fillings.resize(problem.cells(), conduction::noBoundary);
    paint(problem, problem.fillings, box, id);
    return id;
}

/// Holds the points at which `inside(x, y)`.
template <typename Inside>
conduction::BoundaryId hold(Problem& problem, double temperature, const Inside& inside) {
    const conduction::BoundaryId id = problem.add({.temperature = temperature});
    problem.holders.resize(problem.points(), conduction::noBoundary);
    for (int j = 0; j < problem.ny; ++j)
        for (int i = 0; i < problem.nx; ++i)
            if (inside(i * problem.dx(), j * problem.dy()))
                problem.holders[problem.point(i, j)] = id;
    return id;
}

/// ISO 10211, case 2: a roof section with an aluminium bridge.
inline Problem roofSection() {
    Problem roof = slab(0.5, 0.0475, 1001, 0.029);
    roof.boundaries[conduction::topEdge] = {.convection = 16.66667, .ambient = 0};
    roof.boundaries[conduction::bottomEdge] = {.convection = 9.090909, .ambient = 20};
    paint(roof, roof.conductivity, {0, 0.0415, 0.5, 0.0475}, 1.15);
    paint(roof, roof.conductivity, {0, 0.0365, 0.015, 0.0415}, 0.12);
    for (const Box& box : {Box{0, 0, 0.5, 0.0015}, Box{0, 0, 0.0015, 0.0365}, Box{0, 0.035, 0.015, 0.0365}})
        paint(roof, roof.conductivity, box, 230);
    return roof;
}

/// 32 × 32 patches whose conductivities are log-uniform from 1 to 1e5, between a hot edge and a cold one.
inline Problem patchwork(int size, unsigned seed) {
    constexpr int patches = 32;
    std::mt19937 random(seed);
    std::vector<float> conductivities(patches * patches);
    for (float& conductivity : conductivities)
        conductivity = static_cast<float>(std::pow(1e5, static_cast<double>(random()) / 0x1p32));
    Problem problem = slab(1, 1, size, 1);
    for (int j = 0; j < size - 1; ++j)
        for (int i = 0; i < size - 1; ++i)
            problem.conductivity[problem.cell(i, j)] =
                conductivities[j * patches / (size - 1) * patches + i * patches / (size - 1)];
    problem.boundaries[conduction::bottomEdge].temperature = 1;
    problem.boundaries[conduction::topEdge].temperature = 0;
    return problem;
}

/// Has some of everything, in °C. A region that the one insulator cuts off still reaches an edge or a fluid.
inline Problem randomProblem(unsigned seed, int mostColumns, int mostRows, bool steady = true) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random()) / 0x1p32;
    };
    Problem problem{static_cast<int>(between(8, mostColumns)), static_cast<int>(between(8, mostRows))};
    problem.width = 0.01 * (problem.nx - 1);
    problem.height = between(0.009, 0.011) * (problem.ny - 1);
    problem.geometry = conduction::Geometry(seed % 2);
    problem.absoluteZero = -273.15;
    problem.conductivity.assign(problem.cells(), 1);
    problem.capacity.assign(steady ? 0 : problem.cells(), 1e6);
    const auto box = [&](double share) {
        const double x = between(0, problem.width);
        const double y = between(0, problem.height);
        return Box{x, y, x + between(0, share) * problem.width, y + between(0, share) * problem.height};
    };
    const auto fluid = [&] {
        conduction::Boundary boundary{
            .flux = between(0, 500), .convection = between(1, 200), .ambient = between(0, 300)};
        if (seed % 4 >= 2)
            boundary.emissivity = between(0, 1);
        return boundary;
    };
    for (int count = 0; count < 8; ++count) {
        const Box place = box(0.7);
        paint(problem, problem.conductivity, place, std::pow(10, between(-2, 3)));
        if (!steady)
            paint(problem, problem.capacity, place, between(1e5, 4e6));
    }
    for (conduction::Boundary& edge : problem.boundaries)
        edge = random() % 3 == 0 ? conduction::Boundary{.temperature = between(0, 300)} : fluid();
    const Box wet = box(0.4);
    fill(problem, wet, fluid());
    fill(problem, box(0.4), {});
    const Box held = box(0.3);
    hold(problem, between(0, 300), [&](double x, double y) {
        return x >= held.left && x <= held.right && y >= held.bottom && y <= held.top;
    });
    problem.source = {[](double x, double y, double t) { return 1e3 * (1 + x - y + t / 100); }, true};
    return problem;
}

/// Gaussian elimination on a banded matrix that is assembled cell by cell.
class DirectSolve {
public:
    /// Radiation is linearised about `field`, so the result is `field` only if that is the solution.
    DirectSolve(const Problem& problem, const std::vector<double>& field)
        : p_(problem), band_(problem.points() * (2 * problem.nx + 1)), loads_(problem.points()) {
        for (int j = 0; j < p_.ny - 1; ++j)
            for (int i = 0; i < p_.nx - 1; ++i)
                if (beyond(i, j) == conduction::noBoundary)
                    for (int corner = 0; corner < 4; ++corner)
                        addQuarter(i, j, corner % 2, corner / 2, field);
        for (int j = 0; j < p_.ny; ++j)
            for (int i = 0; i < p_.nx; ++i)
                holdIfNotFree(i, j);
    }

    std::vector<double> solve() {
        const int count = static_cast<int>(p_.points());
        for (int k = 0; k < count; ++k)
            for (int row = k + 1, end = std::min(k + p_.nx + 1, count); row < end; ++row) {
                const double factor = entry(row, k) / entry(k, k);
                for (int column = k; column < end; ++column)
                    entry(row, column) -= factor * entry(k, column);
                loads_[row] -= factor * loads_[k];
            }
        for (int k = count - 1; k >= 0; --k) {
            for (int column = k + 1; column < std::min(k + p_.nx + 1, count); ++column)
                loads_[k] -= entry(k, column) * loads_[column];
            loads_[k] /= entry(k, k);
        }
        return loads_;
    }

private:
    double& entry(int row, int column) { return band_[row * (2 * p_.nx + 1) + p_.nx + column - row]; }

    [[nodiscard]] conduction::BoundaryId beyond(int i, int j) const {
        using namespace conduction;
        return i < 0            ? leftEdge
               : i == p_.nx - 1 ? rightEdge
               : j < 0          ? bottomEdge
               : j == p_.ny - 1 ? topEdge
                                : p_.fillings[p_.cell(i, j)];
    }

    void addQuarter(int i, int j, int east, int north, const std::vector<double>& field) {
        const int own = static_cast<int>(p_.point(i + east, j + north));
        const double k = p_.conductivity[p_.cell(i, j)];
        const double floor = p_.dx() / 2 * p_.depthAt((i + 0.25 + 0.5 * east) * p_.dx());
        const auto wall = [&](double column) { return p_.dy() / 2 * p_.depthAt(column * p_.dx()); };
        const auto link = [&](int other, double conductance) {
            entry(own, own) += conductance;
            entry(own, other) -= conductance;
        };
        const auto expose = [&](conduction::BoundaryId id, double area) {
            if (id == conduction::noBoundary)
                return;
            const conduction::Boundary& boundary = p_.boundaries[id];
            const double h = boundary.convection(0, 0, 0);
            const double ambient = boundary.ambient(0, 0, 0);
            const double grey = 5.670374419e-8 * boundary.emissivity(0, 0, 0);
            const double slope = 4 * grey * std::pow(field[own] + 273.15, 3);
            const double radiated = grey * (std::pow(field[own] + 273.15, 4) - std::pow(ambient + 273.15, 4));
            entry(own, own) += area * (h + slope);
            loads_[own] += area * (boundary.flux(0, 0, 0) + h * ambient - radiated + slope * field[own]);
        };
        link(own + 1 - 2 * east, k * wall(i + 0.5) / p_.dx());
        link(own + (1 - 2 * north) * p_.nx, k * floor / p_.dy());
        expose(beyond(i - 1 + 2 * east, j), wall(i + east));
        expose(beyond(i, j - 1 + 2 * north), floor);
        loads_[own] += floor * p_.dy() / 2 * p_.source((i + 0.5) * p_.dx(), (j + 0.5) * p_.dy(), 0);
    }

    void holdIfNotFree(int i, int j) {
        const int own = static_cast<int>(p_.point(i, j));
        std::optional<double> value;
        const std::array onEdge{i == 0, i == p_.nx - 1, j == 0, j == p_.ny - 1};
        for (int edge = 0; edge < 4; ++edge)
            if (onEdge[edge] && p_.boundaries[edge].temperature.given())
                value = p_.boundaries[edge].temperature(0, 0, 0);
        if (entry(own, own) == 0)
            value = 0;
        if (p_.holders[own] != conduction::noBoundary)
            value = p_.boundaries[p_.holders[own]].temperature(0, 0, 0);
        if (!value)
            return;
        std::fill_n(&entry(own, own - p_.nx), 2 * p_.nx + 1, 0);
        entry(own, own) = 1;
        loads_[own] = *value;
    }

    const Problem& p_;
    std::vector<double> band_;
    std::vector<double> loads_;
};

} // namespace warpfield::test
