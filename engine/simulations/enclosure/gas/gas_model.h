// The gas of a ray scene: all its properties, and the grey gases that stand for it.
#pragma once

#include "engine/core/quantities.h"
#include "engine/simulations/enclosure/gas/gas_field.h"
#include "engine/simulations/enclosure/gas/spectrum.h"
#include "kernels/rays/enclosure.h"

namespace warpfield {

class GasModel {
public:
    /// Refuses a value that is out of its range or not a number, and names the place.
    GasModel(const RaySettings& settings, const Geometry& geometry, const Progress& progress);

    [[nodiscard]] GasState at(const rays::Location& location) const;
    [[nodiscard]] GasState inCell(int cell) const { return at({cell, {0.25, 0.25, 0.25, 0.25}}); }
    [[nodiscard]] GasState atNode(std::size_t node) const;
    /// Whether the emission of a cell is one value that stands in for something which may vary.
    [[nodiscard]] bool isSampled(int cell) const { return temperature().within(cell).isSample; }

    [[nodiscard]] const Spectrum& spectrum() const { return spectrum_; }
    [[nodiscard]] bool inEquilibrium() const { return equilibrium_; }

    /// Puts each grey gas into the cells of its own enclosure.
    void fill(std::span<rays::Enclosure> enclosures, const Progress& progress) const;

    struct Property {
        GasField field;
        double GasState::*member;
    };
    /// Only those that this kind of gas has.
    [[nodiscard]] const std::vector<Property>& properties() const { return properties_; }
    /// Where each property comes from.
    [[nodiscard]] Quantities sources() const;

private:
    using CornerPowers = std::array<std::array<float, 4>, mostGreyGases>;

    /// A gas in equilibrium has none.
    [[nodiscard]] const GasField& temperature() const { return properties_.back().field; }
    [[nodiscard]] double meanWater() const;
    /// The vertices must have their powers.
    [[nodiscard]] CornerPowers cornerPowers(std::span<const rays::Enclosure> enclosures, int cell) const;
    void fillInEquilibrium(rays::Enclosure& enclosure, const Progress& progress) const;

    const Geometry& geometry_;
    bool equilibrium_;
    std::vector<Property> properties_;
    Spectrum spectrum_;
};

} // namespace warpfield
