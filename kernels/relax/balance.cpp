#include "kernels/relax/balance.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace warpfield::relax {
namespace {

/// A smaller share is rounding. Sweeps only drift by it, too slowly to see, so their loads stay as they are.
constexpr double negligibleShare = 1e-6;
/// A grid that could make a larger share does not resolve the sources, and cannot show that they cancel.
constexpr double largestExplainedShare = 0.3;

/// Sums over one region, in the units of the links.
struct SourceSums {
    double net = 0;
    double gross = 0;
    std::array<double, 2> curvature{};  ///< The formula's second differences, along x and along y.
    double jumps = 0;                   ///< Their sizes, where the formula is not smooth.
    std::array<double, 2> atWalls{};    ///< The formula's positive and negative loads beside insulators.
    std::array<double, 2> atOutlines{}; ///< The positive and negative drawn loads along their outlines.
    double drawnExcess = 0;             ///< The area drawn positive, less that drawn negative, in cells.

    /// A bound on the net source that the grid could make of sources that cancel.
    [[nodiscard]] double discretisationError(bool hasFormula) const {
        // The trapezoidal rule errs by a twelfth of the second differences, and by up to a quarter at a jump.
        const double sampling = (std::abs(curvature[0]) + std::abs(curvature[1])) / 4 + jumps / 3;
        // A shape grows by up to a cell all round, but equal areas have grown alike.
        const double outlines = drawnExcess == 0 && !hasFormula ? 0 : std::ranges::max(atOutlines);
        // A wall hides up to a cell of the formula.
        return sampling + outlines + std::ranges::max(atWalls);
    }
};

/// The difference of `f` with these coefficients, as near to `index` as the ends of the line allow.
template <std::size_t Size, typename Function>
double difference(const std::array<int, Size>& coefficients, const Function& f, int index, int points) {
    constexpr int size = Size;
    const int first = std::clamp(index - size / 2, 0, points - size);
    double sum = 0;
    for (int k = 0; k < size; ++k)
        sum += coefficients[k] * f(first + k);
    return sum;
}

/// Goes through the plate row by row, with the rows on either side at hand.
class SourceSurvey {
public:
    std::vector<SourceSums> sums;

    SourceSurvey(const Plate& plate, const Regions& regions)
        : sums(regions.size()), plate_(plate), cell_(plate.linkUnit() * plate.spacing() * plate.spacing()) {
        rows_.back() = plate.row(0);
        for (int j = 0; j < plate.ny; ++j) {
            std::rotate(rows_.begin(), rows_.begin() + 1, rows_.end());
            rows_.back() = j + 1 < plate.ny ? plate.row(j + 1) : Plate::Row{};
            for (const Regions::Run& run : regions.runsInRow(j))
                for (int i = run.first; i < run.end && !regions[run.region].held; ++i)
                    addPoint(sums[run.region], i, j);
        }
    }

private:
    void addPoint(SourceSums& sum, int i, int j) const {
        const double area = widthAt(i, plate_.nx) * widthAt(j, plate_.ny);
        const double load = rows_[1].loads[i];
        const double formula = plate_.source.empty() ? 0 : plate_.source(i, j);
        const double drawn = drawnAt(rows_[1], i);
        sum.net += load;
        sum.gross += std::abs(load);
        sum.drawnExcess += drawn == 0 ? 0 : std::copysign(area, drawn);

        for (const auto& [di, dj] : std::array<std::array<int, 2>, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}) {
            const Plate::Row& row = rows_[1 + dj];
            if (i + di < 0 || i + di >= std::ssize(row.inks))
                continue;
            if (row.inks[i + di] == Ink::Insulator)
                sum.atWalls[formula < 0 ? 1 : 0] += cell_ * std::abs(formula);
            if (drawnAt(row, i + di) != drawn)
                sum.atOutlines[drawn < 0 ? 1 : 0] += cell_ * std::abs(drawn);
        }

        if (plate_.source.empty())
            return;
        const auto along = [&](int axis, const auto& f, int index, int points) {
            const double second = difference(std::array{1, -2, 1}, f, index, points);
            const double fourth =
                points < 5 ? second : difference(std::array{1, -4, 6, -4, 1}, f, index, points);
            sum.curvature[axis] += cell_ * area * second;
            sum.jumps += cell_ * area * std::min(std::abs(second), 2 * std::abs(fourth));
        };
        const auto inRow = [&](int at) { return plate_.source(at, j); };
        const auto inColumn = [&](int at) { return plate_.source(i, at); };
        along(0, inRow, i, plate_.nx);
        along(1, inColumn, j, plate_.ny);
    }

    static double drawnAt(const Plate::Row& row, int i) {
        return row.inks[i] == Ink::Source ? row.values[i] : 0;
    }

    const Plate& plate_;
    double cell_;
    std::array<Plate::Row, 3> rows_; ///< Empty beyond the plate.
};

} // namespace

SourceBalance::SourceBalance(const Plate& plate) {
    const bool drained =
        !(plate.bottom.empty() && plate.top.empty() && plate.left.empty() && plate.right.empty());
    if (!plate.hasSource() || (drained && !plate.hasInsulators()))
        return;
    Regions regions(plate);
    if (regions.allHeld())
        return;
    const SourceSurvey survey(plate, regions);
    shares_.resize(regions.size());
    for (std::size_t region = 0; region < regions.size(); ++region) {
        const SourceSums& sum = survey.sums[region];
        const double net = std::abs(sum.net);
        const bool negligible = net <= negligibleShare * sum.gross;
        const bool explained = net <= std::min(sum.discretisationError(!plate.source.empty()),
                                               largestExplainedShare * sum.gross);
        if (!negligible && !explained) {
            if (!trapped_)
                trapped_ = {regions[region].i, regions[region].j, sum.net / plate.linkUnit()};
        } else if (net > 0 && (!negligible || plate.method == Method::Multigrid)) {
            shares_[region] = sum.net / sum.gross;
        }
    }
    regions_ = std::move(regions);
}

double SourceBalance::largestShare() const {
    double largest = 0;
    for (const double share : shares_)
        largest = std::max(largest, std::abs(share));
    return largest;
}

void SourceBalance::correct(Plate::Row& row, int j) const {
    if (!regions_)
        return;
    for (const Regions::Run& run : regions_->runsInRow(j))
        for (int i = run.first; i < run.end && shares_[run.region] != 0; ++i)
            row.loads[i] -= shares_[run.region] * std::abs(row.loads[i]);
}

} // namespace warpfield::relax
