// Where a plate's heat comes from and goes, and how that is told.
#pragma once

#include "engine/core/frame.h"
#include "engine/core/results.h"
#include "engine/simulations/plate/units.h"

#include <cmath>
#include <limits>

namespace warpfield {

/// In watts and joules, for each metre of depth if the plate is plane.
struct HeatAccount {
    struct Spot {
        QPointF at{};
        double value = std::numeric_limits<double>::quiet_NaN();
    };

    /// With 0 for the edges, the fixed cells, each fixed or fluid shape, and each other shape that has a
    /// name.
    explicit HeatAccount(const PlateSettings& settings);

    /// Heat that leaves through an edge or a shape. `shape` is an index, or `fixedMatrixShape`.
    void addToEdge(const QString& edge, double watts);
    void addToShape(int shape, double watts);
    /// The part of `generated` that a shape makes. If that has a name, it is listed as a negative flow.
    void creditSource(int shape, double watts);

    [[nodiscard]] double remainder() const { return generated - leaving - storing; }

    /// The remainder as a share of the heat that passes, without its sign. NaN if there is none of either.
    [[nodiscard]] double imbalance() const;
    /// Whether the temperature varies by no more than a solver leaves behind.
    [[nodiscard]] bool even() const {
        return !(hottest.value - coldest.value > 1e-7 * std::abs(hottest.value));
    }

    struct Flow {
        QString name;
        double watts = 0;
        bool matters = true; ///< An insulated edge, or a material with a name, never has any.
    };

    std::vector<Flow> flows;
    std::vector<Flow> through; ///< Of each drawn material, if the plate is steady.
    double generated = 0;
    double leaving = 0;
    double storing = 0; ///< The rate at which `content` grows.
    double content = 0;
    std::optional<double> stored; ///< Since t = 0, in a run in time.
    Spot hottest, coldest;

private:
    std::vector<int> flowOfShape_; ///< The fixed cells come first. −1 for a shape that has none.
};

/// Adds the groups heat_flow, balance, hottest and coldest, and heat_through if there is any.
void addToResults(const HeatAccount& account, const PlateUnits& units, Results& results);
Table accountTable(const HeatAccount& account, const PlateUnits& units);
/// Lines for the terminal, from the groups that addToResults has made.
QString accountText(const Results& results);

} // namespace warpfield
