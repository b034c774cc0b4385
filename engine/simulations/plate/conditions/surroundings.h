// What a surface exchanges with all that lies beyond it: "convection=25 ambient=20 radiation=0.9".
#pragma once

#include <QStringList>

#include <vector>

namespace warpfield {

/// Each member is a formula, or empty if it is not given.
struct Surroundings {
    QString flux{};       ///< W/m² into the plate.
    QString convection{}; ///< The heat transfer coefficient, in W/(m²·K).
    QString emissivity{};
    QString ambient{}; ///< The temperature of the fluid, and of what the surface radiates to.
    QString radiant{}; ///< The temperature of what the surface radiates to, if that is not the fluid's.

    [[nodiscard]] bool empty() const { return *this == Surroundings(); }
    [[nodiscard]] QStringList formulas() const { return {flux, convection, emissivity, ambient, radiant}; }
    bool operator==(const Surroundings&) const = default;
};

/// A keyword in lower case, and the formula that follows its equals sign.
struct Term {
    QString keyword;
    QString formula;
};

const QStringList& surroundingsKeywords();

/// Refuses a term that is given twice, and convection or radiation without an ambient temperature. Two
/// ambient temperatures go to convection and radiation in the order in which those are named.
Surroundings surroundingsOf(const std::vector<Term>& terms);
std::vector<Term> termsOf(const Surroundings& surroundings);

/// "convection=25 ambient=20".
QString termsText(const std::vector<Term>& terms);

} // namespace warpfield
