// A plate with materials, fluids, an extent or a duration.
#pragma once

#include "engine/simulations/plate/general/conduction_problem.h"
#include "engine/simulations/plate/posed_plate.h"
#include "kernels/conduction/solver.h"

namespace warpfield {

class GeneralPlate final : public PosedPlate {
public:
    GeneralPlate(const Settings& settings, Processor processor, const Progress& progress);

    [[nodiscard]] conduction::Solver& solver() const override { return *solver_; }
    [[nodiscard]] const conduction::Problem& problem() const { return *posed_.problem; }
    /// k / ρc, in m²/s, of a plate in time.
    [[nodiscard]] double largestDiffusivity() const { return largestDiffusivity_; }

    [[nodiscard]] PointRole roleAt(int i, int j) const override;
    [[nodiscard]] std::vector<PointRole> rolesInRow(int j) const override;

    [[nodiscard]] std::vector<conduction::Flux> fluxes(const Tile& cells) const override;
    [[nodiscard]] std::vector<float> conductivities(const Tile& cells) const override;
    [[nodiscard]] std::vector<float> capacities(const Tile& cells) const override;
    void drawCells(conduction::CellQuantity quantity, relax::SampleAxis x, relax::SampleAxis y,
                   Picture& picture) const override;
    [[nodiscard]] QString matterAt(int i, int j) const override;
    [[nodiscard]] Overlay borders(const Region& covers, QSize samples) const override;

    [[nodiscard]] HeatAccount account(double time) const override;
    [[nodiscard]] ErrorEstimate distanceFromSolution(const Progress& progress) const override;

private:
    [[nodiscard]] const PlateSettings& own() const { return settings_.as<PlateSettings>(); }
    [[nodiscard]] std::vector<float> inSolid(const std::vector<float>& values, const Tile& cells) const;
    void establishFacts();
    void checkExact() const;
    [[nodiscard]] std::vector<Warning> doubts() const;

    Settings settings_;
    Processor processor_;
    std::shared_ptr<const Layout> layout_;
    GeneralProblem posed_;
    std::unique_ptr<conduction::Solver> solver_;
    double largestDiffusivity_ = 0;
};

/// All the formulas that the conditions and the shapes of a plate have, with some empty ones.
QStringList drivingFormulas(const PlateSettings& settings);

} // namespace warpfield
