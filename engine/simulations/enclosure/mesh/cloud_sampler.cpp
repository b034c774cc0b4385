#include "engine/simulations/enclosure/mesh/cloud_sampler.h"

#include <cmath>

namespace warpfield {
namespace {

/// The programme for one point, which is the origin, in units of length that make the distances about 1.
///
/// Its unknowns are the points' weights and six shifts, along and against each axis. A shift makes up for
/// what the points cannot reach, and has a price, so the programme has an answer outside the cloud too.
class DelaunayProgramme {
public:
    /// Begins with all the weight on the nearest point.
    DelaunayProgramme(const PointTree& tree, rays::Point origin, int nearest, double unit)
        : tree_(tree), origin_(origin), unit_(unit) {
        const Unknown first = pointUnknown(nearest);
        for (int row = 0; row < 4; ++row) {
            basis_[row] = shiftUnknown(row % 3, 1);
            inverse_[row][row] = 1;
        }
        exchange(3, first);
        for (int axis = 0; axis < 3; ++axis)
            if (valueOf(axis) < 0)
                exchange(axis, shiftUnknown(axis, -1));
    }

    /// Allows spheres whose centres lie within `reach` of the origin along each axis.
    void solve(double reach) {
        constexpr int mostSteps =
            100; // Every step leaves a valid blend, should rounding ever make them go round.
        priceOfShift_ = 2 * reach;
        for (int step = 0; step < mostSteps; ++step) {
            const std::optional<Unknown> entering = bestEntering();
            const int row = entering ? leavingRow(*entering) : -1;
            if (row < 0)
                return;
            exchange(row, *entering);
        }
    }

    /// How far the blend's own point lies from the origin, in metres.
    [[nodiscard]] double shortfall() const {
        double square = 0;
        for (int row = 0; row < 4; ++row)
            square += basis_[row].point < 0 ? valueOf(row) * valueOf(row) : 0;
        return unit_ * std::sqrt(square);
    }

    [[nodiscard]] Blend blend() const {
        Blend blend;
        for (int row = 0; row < 4; ++row)
            if (basis_[row].point >= 0) {
                blend.nodes[row] = basis_[row].point;
                blend.weights[row] = std::max(valueOf(row), 0.0);
            }
        return blend;
    }

private:
    using Four = std::array<double, 4>;
    static constexpr double rounding = 1e-9;

    struct Unknown {
        int point = -1; ///< −1 for a shift.
        Four column{};  ///< What it adds to the mean's x, y and z, and to the sum of the weights.
    };

    [[nodiscard]] Unknown pointUnknown(int point) const {
        const auto [x, y, z] = 1 / unit_ * (tree_[point] - origin_);
        return {point, {x, y, z, 1}};
    }

    static Unknown shiftUnknown(int axis, double sign) {
        Unknown shift;
        shift.column[axis] = sign;
        return shift;
    }

    static double product(const Four& a, const Four& b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    }

    [[nodiscard]] double priceOf(const Unknown& unknown) const {
        const auto [x, y, z, one] = unknown.column;
        return unknown.point < 0 ? priceOfShift_ : x * x + y * y + z * z;
    }

    /// The right-hand side is (0, 0, 0, 1).
    [[nodiscard]] double valueOf(int row) const { return inverse_[row][3]; }

    /// The unknown that lowers the cost most quickly. None at the optimum.
    [[nodiscard]] std::optional<Unknown> bestEntering() const {
        Four duals{};
        for (int row = 0; row < 4; ++row)
            for (int column = 0; column < 4; ++column)
                duals[column] += priceOf(basis_[row]) * inverse_[row][column];
        const auto lowersCost = [&](const Unknown& unknown) {
            return priceOf(unknown) - product(duals, unknown.column) < -rounding * (1 + priceOf(unknown));
        };
        for (int axis = 0; axis < 3; ++axis)
            if (const Unknown shift = shiftUnknown(axis, std::copysign(1, duals[axis])); lowersCost(shift))
                return shift;
        const rays::Point centre = origin_ + unit_ / 2 * rays::Point{duals[0], duals[1], duals[2]};
        const Unknown nearest = pointUnknown(tree_.nearest(centre));
        return lowersCost(nearest) ? std::optional(nearest) : std::nullopt;
    }

    /// The unknown that falls to zero first as `entering` grows.
    [[nodiscard]] int leavingRow(const Unknown& entering) const {
        int leaving = -1;
        double least = HUGE_VAL;
        for (int row = 0; row < 4; ++row)
            if (const double rate = product(inverse_[row], entering.column);
                rate > rounding && valueOf(row) / rate < least) {
                least = valueOf(row) / rate;
                leaving = row;
            }
        return leaving;
    }

    void exchange(int leaving, const Unknown& entering) {
        const double pivot = product(inverse_[leaving], entering.column);
        for (double& entry : inverse_[leaving])
            entry /= pivot;
        for (int row = 0; row < 4; ++row) {
            const double rate = row == leaving ? 0 : product(inverse_[row], entering.column);
            for (int column = 0; column < 4; ++column)
                inverse_[row][column] -= rate * inverse_[leaving][column];
        }
        basis_[leaving] = entering;
    }

    const PointTree& tree_;
    rays::Point origin_;
    double unit_;
    double priceOfShift_ = 0;
    std::array<Unknown, 4> basis_{};
    std::array<Four, 4> inverse_{}; ///< Of the matrix of the basis's columns.
};

} // namespace

CloudSampler::CloudSampler(const std::vector<rays::Point>& points, double diameter)
    : tree_(points), diameter_(diameter) {
    for (const rays::Point point : points)
        bounds_.include(point);
}

double CloudSampler::spacingAt(int index) const {
    return length(tree_[tree_.nearest(tree_[index], 7).back()] - tree_[index]);
}

Blend CloudSampler::blendAt(rays::Point point) const {
    const std::vector<int> around = tree_.nearest(point, 8);
    const int nearest = around.front();
    const double distance = length(tree_[nearest] - point);
    const double unit = length(tree_[around.back()] - point);
    if (distance <= 1e-12 * unit)
        return {.nodes = {nearest}, .weights = {1}};

    // Large spheres belong to long, flat tetrahedra. They serve only if they do hold the point.
    DelaunayProgramme programme(tree_, point, nearest, unit);
    const auto isInside = [&] { return programme.shortfall() <= 1e-9 * unit; };
    programme.solve(2);
    Blend blend = programme.blend();
    for (const double reach : {16, 1024})
        if (!isInside() && bounds_.holds(point))
            programme.solve(reach);
    if (isInside())
        blend = programme.blend();

    // The centres of cells stop half a cell short of the walls, and a sparse cloud has room between its
    // points.
    const auto exceeds = [&](double length, double spacings, double share) {
        return length > share * diameter_ && length > spacings * spacingAt(nearest);
    };
    if (exceeds(programme.shortfall(), 1, 0.02) || exceeds(distance, 5, 0.1))
        blend.gap = distance;
    return blend;
}

} // namespace warpfield
