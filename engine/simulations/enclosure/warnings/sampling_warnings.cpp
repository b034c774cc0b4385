#include "engine/simulations/enclosure/warnings/sampling_warnings.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/findings.h"
#include "kernels/rays/survey.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

constexpr auto samplingStage = "Checking the error bars";

/// So many hits are few for a result that is read as a number: a wall's load or a probe.
constexpr double fewHits = 10;
/// The nodes are read together, as a picture, in which the noise of each is plain to see.
constexpr double fewHitsAtNode = 2;
/// What a remedy aims at.
constexpr double ampleHits = 40;

/// A single ray has no error bar at all.
double errorOrZero(double error) {
    return std::isnan(error) ? 0 : error;
}

/// The results that rest on a few hits, and the factor by which the neediest wants more rays.
struct Shortage {
    QStringList names;
    double factor = 0;

    void add(const QString& name, double needed) {
        if (needed == 0)
            return;
        if (!names.contains(name))
            names << name;
        factor = std::max(factor, needed);
    }

    [[nodiscard]] QString list() const {
        constexpr int mostNamed = 4;
        QStringList named = names.mid(0, mostNamed);
        if (names.size() > mostNamed)
            named << QString("%1 more").arg(names.size() - mostNamed);
        return listText(named);
    }

    /// `key` is the setting that gave the rays.
    [[nodiscard]] Warning warning(const QString& key, qint64 rays) const {
        const double wanted = std::min(static_cast<double>(rays) * std::max(factor, 2.0), 1e12);
        const auto more = static_cast<qint64>(std::bit_ceil(static_cast<quint64>(wanted)));
        return {"few-hits",
                QString("Only a few rays, or none, reach what matters to %1, such as a small hot region or a "
                        "small wall. The values may then be off by far more than their error bars. Cast more "
                        "rays, with --%2 %3 or above.")
                    .arg(list(), key)
                    .arg(more),
                QString("Cast %1 rays").arg(countText(more)), QString("%1=%2").arg(key).arg(more)};
    }
};

/// The factor by which a result needs more rays, or zero if it has enough. It has too few if the `hits` most
/// extreme rays that it can expect would carry much of its error bar, whether or not they have come.
double raysNeeded(const rays::Outlook& outlook, double rays, double error, double hits) {
    const rays::Outlook::Tail tail = outlook.tail(std::min(hits / rays, 0.125));
    // Deep in a thick gas, roulette ends nearly every ray before it reaches the faint glimmer of a wall.
    const double negligible = outlook.power * (0.5 * std::pow(outlook.opacity, 4) / rays + 1e-9);
    if (tail.excess <= std::max(0.6 * errorOrZero(error), negligible))
        return 0;
    return ampleHits / (tail.probability * rays);
}

/// `count` indices, evenly spread over the running total of `weights`.
std::vector<std::size_t> spreadByWeight(std::span<const double> weights, int count) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<std::size_t> chosen;
    double due = 0.5;
    for (std::size_t index = 0; index < weights.size() && total > 0; ++index) {
        due += count * weights[index] / total;
        while (due >= 1) {
            chosen.push_back(index);
            due -= 1;
        }
    }
    return chosen;
}

/// The survey of one grey gas.
class GreySurvey {
public:
    GreySurvey(const RayProblem& problem, int grey)
        : problem_(problem), grey_(grey),
          copy_(problem.greyGases() > 1 ? std::optional(problem.enclosure.copy(grey)) : std::nullopt),
          survey_(problem.mesh(), copy_ ? *copy_ : problem.enclosure) {}

    [[nodiscard]] rays::Outlook from(const std::vector<std::size_t>& sites) const {
        std::vector<rays::Emitter> origins;
        std::ranges::transform(sites, std::back_inserter(origins),
                               [&](std::size_t site) { return emitterOf(problem_.sites, site); });
        return survey_.from(origins);
    }
    [[nodiscard]] rays::Outlook aroundCorners(const Sites& one) const {
        return survey_.aroundCorners(emitterOf(one, 0));
    }

private:
    [[nodiscard]] rays::Emitter emitterOf(const Sites& sites, std::size_t site) const {
        return problem_.enclosure.shifted(sites.emitters[grey_ * sites.size() + site], -grey_);
    }

    const RayProblem& problem_;
    int grey_;
    std::optional<rays::Enclosure> copy_;
    rays::Survey survey_;
};

/// What most of the nodes or the cells need, by volume.
double raysNeededInGas(const RayProblem& problem, const GreySurvey& survey,
                       std::span<const rays::Estimate> estimates, const Progress& progress) {
    std::vector<double> cellVolumes;
    for (int cell = 0; problem.plan.atCells && cell < std::ssize(problem.mesh().cells); ++cell)
        cellVolumes.push_back(problem.mesh().volume(cell));
    std::vector<double> needs;
    for (const std::size_t index :
         spreadByWeight(problem.plan.atCells ? cellVolumes : problem.geometry->nodeVolumes, 23)) {
        progress(samplingStage, std::nan(""));
        const std::size_t site = problem.plan.firstInGas + index;
        needs.push_back(raysNeeded(survey.from({site}), static_cast<double>(estimates[site].rays),
                                   problem.sites.gathered(estimates, site).excess.error, fewHitsAtNode));
    }
    std::ranges::sort(needs);
    return needs.empty() || needs[needs.size() / 3] == 0 ? 0 : needs[needs.size() / 2];
}

/// One wall's faces, taken together. Mirrors and faces that take nothing in are left out.
struct PooledWall {
    std::vector<std::size_t> sites;
    std::vector<double> areas;
    double variance = 0; ///< Of the sum of what their rays gather, times their areas.
    bool absorbs = false;

    [[nodiscard]] double area() const { return std::accumulate(areas.begin(), areas.end(), 0.0); }
    /// So many faces of equal area would be as noisy.
    [[nodiscard]] double effectiveFaces() const {
        return area() * area() / std::inner_product(areas.begin(), areas.end(), areas.begin(), 0.0);
    }
    [[nodiscard]] std::vector<std::size_t> someSites(int count) const {
        std::vector<std::size_t> chosen = spreadByWeight(areas, count);
        for (std::size_t& index : chosen)
            index = sites[index];
        return chosen;
    }
};

std::vector<PooledWall> pooledWalls(const Findings& found) {
    const RayProblem& problem = found.problem();
    std::vector<PooledWall> walls(problem.enclosure.walls);
    for (int index = 0; index < std::ssize(problem.mesh().faces); ++index) {
        if (problem.plan.siteOfFace[index] < 0)
            continue;
        const rays::Face& face = problem.mesh().faces[index];
        PooledWall& wall = walls[face.wall];
        wall.sites.push_back(problem.plan.siteOfFace[index]);
        wall.areas.push_back(face.area);
        wall.variance += std::pow(face.area * found.gatheredOn(index).excess.error, 2);
        wall.absorbs |= problem.walls[index].emissivity > 0;
    }
    return walls;
}

void addShortagesOfWalls(const RayProblem& problem, const rays::Caster& caster, const GreySurvey& survey,
                         Shortage& shortage, const Progress& progress) {
    const std::vector<unsigned long long> wallHits = caster.wallHits();
    const Findings findings(problem, caster.estimates());
    const std::vector<WallFinding> found = findings.walls();
    const std::vector<PooledWall> walls = pooledWalls(findings);
    const auto factors = viewFactors(wallHits, wallHits.empty() ? 0 : problem.enclosure.walls);
    for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        progress(samplingStage, std::nan(""));
        const std::vector<std::size_t> origins =
            walls[wall].someSites(std::clamp(96 / problem.enclosure.walls, 1, 11));
        if (origins.empty())
            continue;
        const rays::Outlook outlook = survey.from(origins);
        const double rays =
            static_cast<double>(caster.estimates().front().rays) * walls[wall].effectiveFaces();
        if (problem.powers.heatFlows() && walls[wall].absorbs)
            shortage.add(
                (found[wall].kind == WallKind::Held ? "the load on " : "the temperature of ") +
                    found[wall].name,
                raysNeeded(outlook, rays, std::sqrt(walls[wall].variance) / walls[wall].area(), fewHits));
        for (std::size_t to = 0; to < factors.size(); ++to) {
            const double counted = factors[wall][to].value;
            const double hits = rays * problem.greyGases() * (counted > 0 ? counted : outlook.wallShares[to]);
            if (hits > 0 && (counted == 0 || hits < fewHits / 2) && counted < 0.5 &&
                found[to].kind != WallKind::Mirror)
                shortage.add(QString("the view factor from %1 to %2").arg(found[wall].name, found[to].name),
                             ampleHits / hits);
        }
    }
}

std::optional<Warning> fewHitsWarning(const RayProblem& problem, const rays::Caster& caster,
                                      const Progress& progress) {
    if (!problem.powers.heatFlows() && caster.wallHits().empty())
        return std::nullopt;
    Shortage shortage;
    for (int grey = 0; grey < problem.greyGases(); ++grey) {
        const GreySurvey survey(problem, grey);
        if (problem.powers.heatFlows())
            shortage.add(problem.plan.atCells ? "most of the cells" : "most of the nodes",
                         raysNeededInGas(problem, survey, caster.estimates(), progress));
        addShortagesOfWalls(problem, caster, survey, shortage, progress);
    }
    if (shortage.names.empty())
        return std::nullopt;
    return shortage.warning("rays", caster.estimates().front().rays * problem.greyGases());
}

/// The most by which an emitter's mean is off, if `lost` of its rays were given up with all their weight.
/// Nothing bounds what sources of heat would have added, so the mean itself stands in for that.
double shiftByLoss(const RayProblem& problem, const rays::Emitter& emitter, unsigned long long lost,
                   qint64 rays, double mean) {
    const double reach = problem.greyGases() > 1 ? problem.powers.width() : problem.powers.reachFrom(emitter);
    return std::min(static_cast<double>(lost) / static_cast<double>(rays), 1.0) *
           (reach + (problem.powers.hasSources ? std::abs(mean) : 0));
}

Warning lostRaysWarning(unsigned long long lost, const QString& whose, const QString& consequence) {
    return {
        "lost-rays",
        QString("%1 of the rays%2 had to be given up, which could move %3. A ray is given up after 100,000 "
                "reflections or scatterings, or if it circles in a tangled mesh. Raise the emissivity or "
                "the absorption, lower the scattering, or mend the mesh.")
            .arg(countText(static_cast<qint64>(lost)), whose, consequence)};
}

QString shiftText(double shift) {
    return QString("G by up to %1 W/m², more than its error bar").arg(roundedText(4 * shift));
}

/// Whether the rays of some wall's view factors that reached no wall outweigh one of their error bars.
bool viewFactorsLostRays(const RayProblem& problem, const rays::Caster& caster) {
    const std::vector<unsigned long long> wallHits = caster.wallHits();
    const int walls = wallHits.empty() ? 0 : problem.enclosure.walls;
    const auto factors = viewFactors(wallHits, walls);
    std::vector<double> cast(problem.enclosure.walls);
    for (const rays::WallFace& face : problem.enclosure.faces)
        if (!face.isMirror)
            cast[face.wall] += static_cast<double>(rays::hitWeight(face)) *
                               static_cast<double>(caster.estimates().front().rays);
    const std::size_t row = static_cast<std::size_t>(walls) * rays::sequencesPerEmitter;
    for (int from = 0; from < walls; ++from) {
        const std::span hits = std::span(wallHits).subspan(from * row, row);
        const double missing = 1 - std::accumulate(hits.begin(), hits.end(), 0.0) / cast[from];
        if (missing > 1e-9 && std::ranges::any_of(factors[from], [&](const Uncertain& factor) {
                return factor.value != 0 && missing > errorOrZero(factor.error);
            }))
            return true;
    }
    return false;
}

/// The casters count lost rays in one number, so all of them may belong to one emitter.
std::optional<Warning> lossWarning(const RayProblem& problem, const rays::Caster& caster) {
    const unsigned long long lost = caster.lost();
    if (lost == 0)
        return std::nullopt;
    const std::span<const rays::Estimate> estimates = caster.estimates();
    double shift = 0;
    double variance = 0;
    for (std::size_t emitter = 0; emitter < estimates.size(); ++emitter) {
        shift = std::max(shift, shiftByLoss(problem, problem.sites.emitters[emitter], lost,
                                            estimates[emitter].rays, estimates[emitter].mean));
        variance +=
            std::pow(errorOrZero(estimates[emitter].error), 2) / static_cast<double>(estimates.size());
    }
    if (shift > std::sqrt(variance))
        return lostRaysWarning(lost, "", shiftText(shift) + ", and the wall loads with it");
    if (viewFactorsLostRays(problem, caster))
        return lostRaysWarning(lost, "", "a view factor by more than its error bar");
    return std::nullopt;
}

std::optional<Warning> imbalanceWarning(const Findings& found) {
    const auto [gas, walls] = found.balance();
    double loads = 0;
    for (const WallFinding& wall : found.walls())
        if (wall.area > 0)
            loads += std::abs(wall.area * wall.flux.value);
    const double gap = std::abs(gas.value - walls.value);
    const bool sumsNodes = !found.atCells() && !found.problem().gas.inEquilibrium();
    if (!(gap > 4 * std::hypot(gas.error, walls.error) &&
          gap > (sumsNodes ? 0.05 : 0.002) * std::max(std::abs(gas.value), loads)))
        return std::nullopt;
    const QString facts = QString("The gas loses %1 W but the walls gain %2 W, and the two should be equal. ")
                              .arg(uncertainText(gas), uncertainText(walls));
    if (!sumsNodes)
        return Warning{"imbalance", facts + "Something that few rays meet, such as a small hot region, is "
                                            "missing from one of them. Cast more rays."};
    return Warning{
        "imbalance",
        facts + "The gas's loss is a sum over the nodes, which are too far apart to follow div q. Take "
                "means over the cells, with --at cells, or refine the mesh where the gas is thick beside "
                "a wall, and around small hot regions.",
        "Take means over cells", "at=cells"};
}

/// More heat is taken from a wall, or from the gas, than radiation brings to it even at 0 K.
std::optional<Warning> noTemperatureWarning(const Findings& found) {
    const RayProblem& problem = found.problem();
    QStringList names;
    for (std::size_t face = 0; face < problem.mesh().faces.size(); ++face)
        if (problem.walls[face].kind == WallKind::GivenFlux && std::isnan(found.face(face).temperature.value))
            names << "the wall " +
                         QString::fromStdString(problem.mesh().wallNames[problem.mesh().faces[face].wall]);
    for (std::size_t index = 0; problem.gas.inEquilibrium() && index < problem.plan.countInGas; ++index)
        if (problem.sites.gas[problem.plan.firstInGas + index].release < 0 &&
            std::isnan((found.atCells() ? found.cell(index) : found.node(index)).temperature.value))
            names << "the gas";
    names.removeDuplicates();
    if (names.empty())
        return std::nullopt;
    return Warning{
        "no-temperature",
        QString("More heat is taken from %1 than radiation brings there even at 0 K, so the problem has "
                "no solution. A flux counts into a wall: to heat with a wall, give it a negative one.")
            .arg(Shortage{names}.list())};
}

double raysNeededAtProbe(const RayProblem& problem, const GreySurvey& survey, const ProbeRun& probe) {
    const rays::Outlook outlook = survey.aroundCorners(probe.site);
    const Uncertain& excess = probe.gathered.excess;
    if (const double needed = raysNeeded(outlook, static_cast<double>(probe.rays), excess.error, fewHits);
        needed > 0)
        return needed;
    // The survey turns one corner only. What lies behind more shows as a G that is mostly noise, or as none.
    const double seen = probe.gathered.reference + excess.value;
    const bool dark = seen <= 0 && outlook.power > 1e-12 * problem.powers.highest;
    return dark || excess.error > 0.55 * seen ? ampleHits : 0;
}

} // namespace

std::vector<Warning> samplingWarnings(const RayProblem& problem, const rays::Caster& caster,
                                      const Progress& progress) {
    const Findings found(problem, caster.estimates());
    std::vector<Warning> warnings;
    for (const std::optional<Warning>& warning :
         {lossWarning(problem, caster), fewHitsWarning(problem, caster, progress), imbalanceWarning(found),
          noTemperatureWarning(found)})
        if (warning)
            warnings.push_back(*warning);
    return warnings;
}

std::vector<Warning> probeWarnings(const RayProblem& problem, std::span<const ProbeRun> probes,
                                   const Progress& progress) {
    if (probes.empty())
        return {};
    std::vector<Warning> warnings;
    Shortage shortage;
    for (int grey = 0; grey < problem.greyGases(); ++grey) {
        const GreySurvey survey(problem, grey);
        for (const ProbeRun& probe : probes) {
            progress(samplingStage, std::nan(""));
            const QString name = "the probe at " + pointText(probe.at);
            const Uncertain& excess = probe.gathered.excess;
            const double shift =
                shiftByLoss(problem, probe.site.emitters.front(), probe.lost, probe.rays, excess.value);
            const bool lostTooMany = shift > errorOrZero(excess.error);
            if (lostTooMany && grey == 0)
                warnings.push_back(lostRaysWarning(probe.lost, " of " + name, shiftText(shift)));
            if (!lostTooMany && problem.powers.heatFlows())
                shortage.add(name, raysNeededAtProbe(problem, survey, probe));
        }
    }
    if (!shortage.names.empty())
        warnings.push_back(shortage.warning("probe-rays", probes.front().rays * problem.greyGases()));
    return warnings;
}

} // namespace warpfield
