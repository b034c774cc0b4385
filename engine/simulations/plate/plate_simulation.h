// What a steady plate and a plate in time have in common: all that is shown or told of a field as it stands.
#pragma once

#include "engine/core/simulation_type.h"
#include "engine/simulations/plate/drawing/inspector.h"
#include "engine/simulations/plate/plate_view.h"

namespace warpfield {

class PlateSimulation : public Simulation {
public:
    [[nodiscard]] QString checksum() const override;
    [[nodiscard]] Dataset dataset() const override;
    [[nodiscard]] Quantities inputs() const override;
    void checkProbe(const Probe& point) const override;
    [[nodiscard]] std::vector<Probe> ownProbes() const override;

    [[nodiscard]] LaunchShape launchShape() const override { return plate().solver().launchShape(); }
    void draw(const Viewport& viewport, Heatmap& heatmap) const override;
    [[nodiscard]] Timing timing(double secondsPerStep) const override;

protected:
    [[nodiscard]] virtual const PosedPlate& plate() const = 0;
    [[nodiscard]] virtual ViewScales scales() const = 0;
    [[nodiscard]] virtual double time() const { return 0; }
    [[nodiscard]] virtual HeatAccount takeAccount() const { return plate().account(time()); }

    [[nodiscard]] const PlateSettings& own() const { return settings_.as<PlateSettings>(); }
    [[nodiscard]] PlateState state() const { return {own(), plate(), steps(), seconds(), time()}; }
    [[nodiscard]] double innerPoints() const { return (plate().grid().nx - 2.0) * (plate().grid().ny - 2.0); }
    /// Taken once, until the field or the plate has changed.
    [[nodiscard]] const HeatAccount& account() const;
    void fieldHasChanged() { account_.reset(); }

    /// The value under the cursor, the table of heat flows, and the plots of the probes and the profile.
    void describeField(const Viewport& viewport, Frame& frame) const;
    [[nodiscard]] std::vector<Readout> extremeReadouts() const;
    /// The account of heat, and the probes.
    void addFindings(std::span<const Probe> probes, Results& results) const;
    [[nodiscard]] QString findingsText(const Results& results) const;
    /// Those of the inputs and of the way in which the plate is posed.
    [[nodiscard]] std::vector<Warning> warningsOfPlate() const;
    /// If there is one for a field whose lowest temperature is this.
    [[nodiscard]] std::optional<Warning> belowAbsoluteZero(double lowest) const;

    Settings settings_;
    Processor processor_ = Processor::Cpu;
    Inspector inspector_;

private:
    mutable std::optional<HeatAccount> account_;
    mutable Picture underCursor_;
};

} // namespace warpfield
