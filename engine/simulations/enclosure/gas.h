// The gas of a ray scene, from its formulas or its mesh file.
#pragma once

#include "engine/core/formula.h"
#include "engine/core/quantities.h"
#include "engine/simulations/enclosure/assignments.h"
#include "engine/simulations/enclosure/geometry.h"
#include "kernels/rays/enclosure.h"

namespace warpfield {

/// Refuses a value that is negative, too large or not a number, and names the place.
class GasModel {
public:
    GasModel(const RaySettings& settings, const Geometry& geometry);

    [[nodiscard]] rays::Gas at(const rays::Location& location) const;
    [[nodiscard]] rays::Gas inCell(int cell) const { return at({cell, {0.25, 0.25, 0.25, 0.25}}); }
    [[nodiscard]] std::vector<rays::Gas> atNodes(const Progress& progress) const;

    /// Where each property comes from.
    [[nodiscard]] Quantities sources() const;
    /// Of the mesh file's arrays that go unused, except those that the user has overridden with a formula.
    [[nodiscard]] std::vector<Warning> warnings() const;

private:
    struct Property {
        QString key;
        double rays::Gas::*member;
        double highest;
        const MeshData* data = nullptr;
        std::optional<Formula> formula{};
        ValueSource source{};

        [[nodiscard]] double checked(double value, rays::Point point) const;
    };

    void add(const QString& setting, Property property, const QStringList& dataNames);
    [[nodiscard]] std::vector<double> meanAroundNodes(const MeshData& cellData,
                                                      const Progress& progress) const;

    const Geometry& geometry_;
    std::vector<Property> properties_;
    std::vector<const MeshData*> overridden_;
};

} // namespace warpfield
