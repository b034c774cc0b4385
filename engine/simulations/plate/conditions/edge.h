// What an edge of a plate meets, as it is typed: "100", "insulated" or "convection=25 ambient=20".
#pragma once

#include "engine/simulations/plate/conditions/surroundings.h"

namespace warpfield {

inline constexpr auto insulatedEdge = "insulated";

/// With neither member, the edge is insulated.
struct EdgeCondition {
    QString temperature{}; ///< The formula at which it is held.
    Surroundings surroundings{};

    [[nodiscard]] bool held() const { return !temperature.isEmpty(); }
    [[nodiscard]] bool insulated() const { return !held() && surroundings.empty(); }
    [[nodiscard]] QStringList formulas() const { return surroundings.formulas() << temperature; }
    bool operator==(const EdgeCondition&) const = default;
};

/// Throws InputError, or a FormulaError whose position counts from the start of `text`.
EdgeCondition parseEdge(const QString& text);
QString edgeText(const EdgeCondition& edge);

} // namespace warpfield
