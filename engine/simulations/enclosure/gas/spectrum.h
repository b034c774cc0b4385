// A gas as a weighted sum of grey gases (Hottel and Sarofim 1967).
//
// Grey gas i absorbs with its own κᵢ, and emits the share aᵢ(T) of σT⁴. Each is then a grey problem of its
// own, and the results of all add up (Modest 1991). The last is clear: it stands for the gaps between the
// bands.
#pragma once

#include "engine/simulations/enclosure/settings.h"

namespace warpfield {

struct GasState {
    double absorption = 0; ///< In 1/m. In a flue gas it is added to every grey gas.
    double scattering = 0; ///< In 1/m.
    double kelvin = 0;
    double h2o = 0; ///< Mole fractions.
    double co2 = 0;
    double release = 0; ///< In W/m³.

    bool operator==(const GasState&) const = default;
};

struct GreyGas {
    double weight = 0;
    double absorption = 0; ///< In 1/m.
};

constexpr int mostGreyGases = 5;
using GreyGases = std::array<GreyGas, mostGreyGases>;

/// The conditions to which a model was fitted. Both models were fitted at 1 atm.
struct FittedRange {
    QString model;
    double coldest = 0;
    double hottest = 0;
    double leastRatio = 0; ///< Of H₂O to CO₂.
    double greatestRatio = 0;
    double longestPath = 0; ///< Partial pressure times length, in atm·m.
};

int greyGasCount(GasKind kind);

class Spectrum {
public:
    /// `usualWater` is the share of H₂O in H₂O and CO₂ together, for places that have neither.
    Spectrum(GasKind kind, double atmospheres, double usualWater)
        : kind_(kind), atmospheres_(atmospheres), usualWater_(usualWater) {}

    [[nodiscard]] int size() const { return greyGasCount(kind_); }
    [[nodiscard]] GreyGases split(const GasState& gas) const;
    /// The mean of the grey gases' absorption, by their weights.
    [[nodiscard]] double planckMean(const GasState& gas) const;
    /// None for a grey gas.
    [[nodiscard]] std::optional<FittedRange> fittedRange() const;

private:
    GasKind kind_;
    double atmospheres_;
    double usualWater_;
};

/// The part of σT⁴ that belongs to one grey gas, rounded as the rays see it.
float powerOf(const GreyGas& gas, double kelvin);

} // namespace warpfield
