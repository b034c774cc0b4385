// A plate's problem on its grid, together with the solver that works on it. A UniformPlate takes the fast
// kernels of kernels/relax, and a GeneralPlate those of kernels/conduction.
#pragma once

#include "engine/core/colour_bar.h"
#include "engine/core/warning.h"
#include "engine/simulations/plate/error_estimate.h"
#include "engine/simulations/plate/grid.h"
#include "engine/simulations/plate/heat_account.h"
#include "kernels/conduction/equations.h"
#include "kernels/conduction/flux.h"
#include "kernels/relax/regions.h"

#include <memory>

namespace warpfield {

using PointRole = conduction::Role;

class PosedPlate {
public:
    /// What is settled once the problem has been posed.
    struct Facts {
        bool general = false;
        bool hasExact = false;
        bool hasBlanks = false;       ///< Some points may lie outside the solid.
        bool staysWithinHeld = false; ///< The maximum principle bounds the answer by `held`.
        double omega = 1;
        Range held{};
        Range conductivity{1, 1};
        std::optional<relax::TrappedHeat> trapped{};
        std::vector<Warning> warnings{};
    };

    virtual ~PosedPlate() = default;

    [[nodiscard]] const PlateGrid& grid() const { return grid_; }
    [[nodiscard]] const Facts& facts() const { return facts_; }
    [[nodiscard]] virtual relax::Solver& solver() const = 0;

    [[nodiscard]] virtual PointRole roleAt(int i, int j) const = 0;
    [[nodiscard]] virtual std::vector<PointRole> rolesInRow(int j) const = 0;

    // Of a tile of cells, row by row. A cell that is not solid has NaN.
    [[nodiscard]] virtual std::vector<conduction::Flux> fluxes(const Tile& cells) const = 0;
    [[nodiscard]] virtual std::vector<float> conductivities(const Tile& cells) const = 0;
    virtual void drawCells(conduction::CellQuantity quantity, relax::SampleAxis x, relax::SampleAxis y,
                           Picture& picture) const = 0;
    /// Of the same, if the plate has any.
    [[nodiscard]] virtual std::vector<float> capacities(const Tile& /*cells*/) const { return {}; }
    /// What a cell is made of, such as "copper" or "fluid". Empty if that has no name.
    [[nodiscard]] virtual QString matterAt(int i, int j) const = 0;
    /// The borders of all that is drawn, no finer than a picture of `samples` needs them.
    [[nodiscard]] virtual Overlay borders(const Region& covers, QSize samples) const = 0;

    /// Of the field as it stands, which belongs to `time`.
    [[nodiscard]] virtual HeatAccount account(double time) const = 0;
    /// For a steady plate. It leaves the field as it was.
    [[nodiscard]] virtual ErrorEstimate distanceFromSolution(const Progress& progress) const = 0;

protected:
    explicit PosedPlate(const PlateGrid& grid) : grid_(grid) {}

    Facts facts_;

private:
    PlateGrid grid_;
};

inline relax::Tuning tuningOf(const Settings& settings) {
    return {settings.as<PlateSettings>().kernel, settings.execution()};
}

} // namespace warpfield
