// Turns what the rays have gathered into the quantities of heat transfer.
#pragma once

#include "engine/simulations/enclosure/problem.h"

namespace warpfield {

/// At a point of the gas, or as a mean over a cell.
struct PointFinding {
    Uncertain incident;    ///< G, in W/m².
    Uncertain source;      ///< div q = κ(4σT⁴ − G), in W/m³.
    Uncertain temperature; ///< It has an error only where it is found.
    double absorption = 0; ///< In 1/m. For a flue gas it is the Planck mean.
    double scattering = 0;
};

/// A mirror has no flux, and NaN for the rest.
struct FaceFinding {
    Uncertain flux;     ///< The net flux into the wall, in W/m².
    Uncertain incident; ///< What arrives, in W/m².
    Uncertain temperature;
    double emissivity = 0;
};

struct WallFinding {
    QString name;
    double area = 0;                  ///< Of both sides, if it is a sheet.
    Uncertain flux{};                 ///< The mean net flux into the wall, in W/m².
    Uncertain temperature{};          ///< The fourth root of its mean T⁴.
    WallKind kind = WallKind::Mirror; ///< A given flux on any face counts first, and a mirror last.
};

struct ProfileFinding {
    double distance = 0; ///< From the first end, in metres.
    rays::Point at;
    PointFinding gas;                  ///< NaN outside the gas.
    std::optional<FaceFinding> wall{}; ///< If the line lies on a wall.
};

/// In watts. They differ by noise, and at nodes also by the error of summing div q over them.
struct Balance {
    Uncertain gasLoses;
    Uncertain wallsGain;
};

/// What went missing between the rays and their shared tallies.
struct TallyLoss {
    double share = 0;  ///< The sizes of all the differences, over the size of all that was carried.
    Uncertain carried; ///< The watts that the rays brought to the walls.
};

PointFinding findInGas(const RayProblem& problem, const GasState& gas, const Gathered& rays);
/// `beyond` is from the other side, and counts only on a floating sheet.
FaceFinding findOnFace(const RayProblem& problem, std::size_t face, const Gathered& rays,
                       const Gathered& beyond);

/// A view of the estimates as they stand, which must not change while it is in use. Where no ray has been
/// cast yet, values are NaN.
class Findings {
public:
    Findings(const RayProblem& problem, std::span<const rays::Estimate> estimates)
        : problem_(problem), estimates_(estimates) {}

    [[nodiscard]] const RayProblem& problem() const { return problem_; }
    [[nodiscard]] bool atCells() const { return problem_.plan.atCells; }
    /// Of a node, or of a cell if the results are at cells.
    [[nodiscard]] bool hasRaysInGas(std::size_t index) const {
        // The last grey gas is the last to get them.
        return estimates_[estimates_.size() - problem_.sites.size() + problem_.plan.firstInGas + index].rays >
               0;
    }
    /// With results at cells, this is the mean of the cells around it. On a sheet it is the mean of the
    /// sides.
    [[nodiscard]] PointFinding node(std::size_t node) const;
    /// Only with results at cells.
    [[nodiscard]] PointFinding cell(std::size_t cell) const;
    [[nodiscard]] FaceFinding face(std::size_t face) const;
    /// The net flux into a wall face, in W/m².
    [[nodiscard]] Uncertain flux(std::size_t face) const;
    /// Nothing for a mirror, or for a face of −1.
    [[nodiscard]] Gathered gatheredOn(int face) const;

    [[nodiscard]] std::vector<WallFinding> walls() const;
    [[nodiscard]] std::vector<ProfileFinding> profile() const;
    [[nodiscard]] Balance balance() const;
    /// The root mean square, over the nodes or the cells, of the standard error of G.
    [[nodiscard]] double typicalError() const;

private:
    [[nodiscard]] PointFinding atSite(std::size_t site, std::size_t copies = 1) const;
    [[nodiscard]] const std::vector<PointFinding>& meansAroundNodes() const;

    const RayProblem& problem_;
    std::span<const rays::Estimate> estimates_;
    /// Filled when it is first needed, and shared by copies.
    std::shared_ptr<std::vector<PointFinding>> meansAroundNodes_ =
        std::make_shared<std::vector<PointFinding>>();
};

/// [from][to], from the caster's wallHits.
std::vector<std::vector<Uncertain>> viewFactors(const std::vector<unsigned long long>& wallHits, int walls);

/// "25,291 ± 12".
QString uncertainText(const Uncertain& number);

} // namespace warpfield
