#include "engine/simulations/plate/heat_flow.h"

#include "engine/simulations/plate/field_data.h"

#include <array>

namespace warpfield {
namespace {

/// What reaches one point: along its row, along its column, and by the diagonals or from its source.
struct Inflow {
    double horizontal = 0;
    double vertical = 0;
    double rest = 0;

    [[nodiscard]] double sum() const { return horizontal + vertical + rest; }
};

/// Goes up the plate a row at a time, with the rows on either side at hand.
class RowAccountant {
public:
    RowAccountant(const PlateSettings& settings, const relax::Plate& plate, const Runs<InkedPoint>& inked)
        : plate_(plate), inked_(inked), account_(settings) {
        rows_[2] = std::make_shared<relax::Plate::Row>(plate.row(0));
    }

    void takeRow(const FieldRegion& u, int j) {
        std::shift_left(rows_.begin(), rows_.end(), 1);
        rows_[2] = j + 1 == plate_.ny || plate_.repeatsRowBelow(j + 1)
                       ? rows_[1]
                       : std::make_shared<relax::Plate::Row>(plate_.row(j + 1));
        takeExtremes(u, j);
        for (int i = 0; i < plate_.nx; i += j == 0 || j == plate_.ny - 1 ? 1 : plate_.nx - 1)
            if (onHeldEdge(i, j) && row().inks[i] != relax::Ink::Insulator)
                takeEdgePoint(inflowAt(u, i, j), i, j);
        for (const auto& [first, end, point] : inked_.row(j))
            for (int i = first; i < end; ++i)
                if (row().inks[i] == relax::Ink::Fixed && !onHeldEdge(i, j))
                    account_.addToShape(point.shape,
                                        (inflowAt(u, i, j).sum() - row().loads[i]) / plate_.linkUnit());
                else if (row().inks[i] != relax::Ink::Insulator)
                    account_.creditSource(point.shape,
                                          (row().loads[i] - plate_.rhsAt(i, j)) / plate_.linkUnit());
        for (int i = 0; i < plate_.nx && heated_; ++i)
            if (row().inks[i] != relax::Ink::Insulator &&
                (row().inks[i] != relax::Ink::Fixed || onHeldEdge(i, j)))
                account_.generated += row().loads[i] / plate_.linkUnit();
    }

    [[nodiscard]] const HeatAccount& account() const { return account_; }

private:
    [[nodiscard]] const relax::Plate::Row& row() const { return *rows_[1]; }
    [[nodiscard]] bool onHeldSide(int i) const {
        return (i == 0 && !plate_.left.empty()) || (i == plate_.nx - 1 && !plate_.right.empty());
    }
    [[nodiscard]] bool onHeldEnd(int j) const {
        return (j == 0 && !plate_.bottom.empty()) || (j == plate_.ny - 1 && !plate_.top.empty());
    }
    [[nodiscard]] bool onHeldEdge(int i, int j) const { return onHeldSide(i) || onHeldEnd(j); }

    [[nodiscard]] Inflow inflowAt(const FieldRegion& u, int i, int j) const {
        Inflow inflow{.rest = row().loads[i]};
        for (int y = std::max(j - 1, 0); y <= std::min(j + 1, plate_.ny - 1); ++y)
            for (int x = std::max(i - 1, 0); x <= std::min(i + 1, plate_.nx - 1); ++x) {
                const double drop =
                    rows_[y - j + 1]->inks[x] == relax::Ink::Insulator ? 0 : u(x, y) - u(i, j);
                if (y == j)
                    inflow.horizontal += plate_.link(j, plate_.ny) * drop;
                else if (x == i)
                    inflow.vertical += plate_.link(i, plate_.nx) * drop;
                else if (plate_.stencil == relax::Stencil::NinePoint)
                    inflow.rest += drop;
            }
        return inflow;
    }

    /// At a corner between two held edges, each takes what comes straight at it. They share the rest so that
    /// an even slope comes out right.
    void takeEdgePoint(const Inflow& inflow, int i, int j) {
        const bool corner = onHeldSide(i) && onHeldEnd(j);
        const double lean =
            plate_.stencil == relax::Stencil::NinePoint ? (inflow.vertical - inflow.horizontal) / 4 : 0;
        if (onHeldEnd(j))
            account_.addToEdge(j == 0 ? "bottom" : "top",
                               (corner ? inflow.vertical + lean + inflow.rest / 2 : inflow.sum()) /
                                   plate_.linkUnit());
        if (onHeldSide(i))
            account_.addToEdge(i == 0 ? "left" : "right",
                               (corner ? inflow.horizontal - lean + inflow.rest / 2 : inflow.sum()) /
                                   plate_.linkUnit());
    }

    void takeExtremes(const FieldRegion& u, int j) {
        const std::vector<relax::Ink>& inks = row().inks;
        for (int i = 0; i < plate_.nx; ++i) {
            const double value = u(i, j);
            if (std::isnan(value) || inks[i] == relax::Ink::Insulator)
                continue;
            if (!(value <= account_.hottest.value))
                account_.hottest = {{plate_.coordinate(i), plate_.coordinate(j)}, value};
            if (!(value >= account_.coldest.value))
                account_.coldest = {{plate_.coordinate(i), plate_.coordinate(j)}, value};
        }
    }

    const relax::Plate& plate_;
    const Runs<InkedPoint>& inked_;
    bool heated_ = plate_.hasSource();
    HeatAccount account_;
    std::array<std::shared_ptr<const relax::Plate::Row>, 3> rows_; ///< Below, here and above.
};

} // namespace

HeatAccount uniformAccount(const PlateSettings& settings, const relax::Plate& plate,
                           const Runs<InkedPoint>& inked, const relax::Solver& solver) {
    RowAccountant accountant(settings, plate, inked);
    forEachRowWithNeighbours(plate, solver, [&](const FieldRegion& u, int j) { accountant.takeRow(u, j); });
    return accountant.account();
}

} // namespace warpfield
