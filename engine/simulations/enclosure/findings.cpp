#include "engine/simulations/enclosure/findings.h"

#include "engine/core/text.h"

#include <QLocale>

#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

const Uncertain notKnown{std::nan(""), std::nan("")};

/// A weighted sum of independent estimates.
class Sum {
public:
    void add(double weight, const Uncertain& term) {
        value_ += weight * term.value;
        variance_ += weight * weight * term.error * term.error;
    }
    [[nodiscard]] Uncertain over(double divisor) const {
        return {value_ / divisor, std::sqrt(variance_) / divisor};
    }

private:
    double value_ = 0;
    double variance_ = 0;
};

/// The weighted mean of several points or cells.
class PointMean {
public:
    void add(double weight, const PointFinding& point) {
        total_ += weight;
        incident_.add(weight, point.incident);
        source_.add(weight, point.source);
        temperature_.add(weight, point.temperature);
        absorption_ += weight * point.absorption;
        scattering_ += weight * point.scattering;
    }
    [[nodiscard]] PointFinding mean() const {
        return {incident_.over(total_), source_.over(total_), temperature_.over(total_), absorption_ / total_,
                scattering_ / total_};
    }

private:
    double total_ = 0;
    Sum incident_, source_, temperature_;
    double absorption_ = 0;
    double scattering_ = 0;
};

/// How a quantity of a wall face follows from the excess that its rays gather, and from that of the rays on
/// the other side of a floating sheet.
struct Response {
    double constant = 0;
    double own = 0;
    double beyond = 0;

    [[nodiscard]] Uncertain to(const Gathered& here, const Gathered& there) const {
        Sum sum;
        sum.add(1, {constant, 0});
        if (own != 0)
            sum.add(own, here.excess);
        if (beyond != 0)
            sum.add(beyond, there.excess);
        return sum.over(1);
    }
};

/// The net flux is ε(H − σT⁴), where H is what arrives. A floating sheet has one σT⁴ for both its sides.
Response fluxResponse(const RayProblem& problem, std::size_t face) {
    const FaceState& state = problem.walls[face];
    if (state.kind == WallKind::Held)
        return {.own = problem.enclosure.faces[face].emissivity};
    if (!problem.walls.floats(face))
        return {.constant = state.flux};
    const FaceState& other = problem.walls[problem.mesh().faces[face].twin];
    const double share = problem.walls.shareOfSheet(face);
    return {share * (state.flux + other.flux), share * other.emissivity, -share * other.emissivity};
}

/// Of σT⁴.
Response powerResponse(const RayProblem& problem, std::size_t face) {
    const FaceState& state = problem.walls[face];
    if (state.kind != WallKind::GivenFlux)
        return {.constant = rays::stefanBoltzmann * std::pow(state.kelvin, 4)};
    const double reference = problem.sites.emitters[problem.plan.siteOfFace[face]].power;
    const bool floats = problem.walls.floats(face);
    const FaceState other = floats ? problem.walls[problem.mesh().faces[face].twin] : FaceState();
    const double both = state.emissivity + other.emissivity;
    if (both == 0) // The limit of a wall that barely absorbs.
        return floats ? Response{reference, 0.5, 0.5} : Response{reference, 1};
    return {reference - (state.flux + other.flux) / both, state.emissivity / both, other.emissivity / both};
}

/// The sum of a quantity times the area, for each wall, or with `together` for all in one. The two sides of a
/// floating sheet rest on the same rays, so their weights are joined before the errors are.
std::vector<Sum> sumsOverWalls(const Findings& found, Response (*responseOf)(const RayProblem&, std::size_t),
                               bool together) {
    const RayProblem& problem = found.problem();
    const std::vector<rays::Face>& faces = problem.mesh().faces;
    std::vector<Sum> sums(together ? 1 : problem.enclosure.walls);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        const int twin = problem.walls.floats(face) ? faces[face].twin : -1;
        Response response = responseOf(problem, face);
        if (twin >= 0 && (together || faces[twin].wall == faces[face].wall))
            response = {response.constant, response.own + responseOf(problem, twin).beyond};
        sums[together ? 0 : faces[face].wall].add(
            faces[face].area, response.to(found.gatheredOn(static_cast<int>(face)), found.gatheredOn(twin)));
    }
    return sums;
}

/// From σT⁴. NaN if that is negative beyond its noise.
Uncertain temperatureOf(const Uncertain& power) {
    const auto kelvin = [](double watts) { return std::sqrt(std::sqrt(watts / rays::stefanBoltzmann)); };
    if (power.value < -4 * power.error)
        return notKnown;
    const double value = power.value < 0 ? 0 : power.value;
    // Near 0 K the slope of the root is no guide.
    const bool isSharp = value > 4 * power.error;
    return {kelvin(value), isSharp ? kelvin(value) * power.error / (4 * value)
                                   : kelvin(value + power.error) - kelvin(value)};
}

} // namespace

PointFinding findInGas(const RayProblem& problem, const GasState& gas, const Gathered& rays) {
    const Uncertain seen{rays.reference + rays.excess.value, rays.excess.error};
    PointFinding found{{4 * seen.value, 4 * seen.error},
                       {0 - 4 * rays.absorbed.value, 4 * rays.absorbed.error},
                       {gas.kelvin, 0},
                       problem.gas.spectrum().planckMean(gas),
                       gas.scattering};
    if (problem.gas.inEquilibrium()) {
        found.source = {gas.release, 0};
        const double surplus = gas.release == 0 ? 0 : gas.release / (4 * gas.absorption);
        found.temperature =
            std::isfinite(surplus) ? temperatureOf({seen.value + surplus, seen.error}) : notKnown;
    }
    return found;
}

FaceFinding findOnFace(const RayProblem& problem, std::size_t face, const Gathered& rays,
                       const Gathered& beyond) {
    const FaceState& state = problem.walls[face];
    if (state.kind == WallKind::Mirror)
        return {{0, 0}, notKnown, notKnown, std::nan("")};
    return {fluxResponse(problem, face).to(rays, beyond),
            {rays.reference + rays.excess.value, rays.excess.error},
            state.kind == WallKind::Held ? Uncertain{state.kelvin, 0}
                                         : temperatureOf(powerResponse(problem, face).to(rays, beyond)),
            state.emissivity};
}

PointFinding Findings::atSite(std::size_t site, std::size_t copies) const {
    return findInGas(problem_, problem_.sites.gas[site], problem_.sites.gathered(estimates_, site, copies));
}

PointFinding Findings::node(std::size_t node) const {
    if (atCells())
        return meansAroundNodes()[node];
    const SitePlan& plan = problem_.plan;
    const PointFinding first = atSite(plan.firstInGas + node);
    auto side = std::ranges::lower_bound(plan.furtherSides, static_cast<int>(node), {}, &FurtherSide::node);
    PointMean sides;
    double rest = 1;
    for (; side != plan.furtherSides.end() && side->node == static_cast<int>(node); ++side) {
        sides.add(side->share,
                  atSite(plan.firstInGas + plan.countInGas + (side - plan.furtherSides.begin())));
        rest -= side->share;
    }
    if (rest == 1)
        return first;
    sides.add(rest, first);
    return sides.mean();
}

PointFinding Findings::cell(std::size_t cell) const {
    return atSite(problem_.plan.firstInGas + cell);
}

const std::vector<PointFinding>& Findings::meansAroundNodes() const {
    if (!meansAroundNodes_->empty())
        return *meansAroundNodes_;
    const rays::Mesh& mesh = problem_.mesh();
    std::vector<PointMean> means(mesh.nodes.size());
    for (int index = 0; index < std::ssize(mesh.cells); ++index) {
        const PointFinding found = cell(index);
        for (const double volume = mesh.volume(index); const int node : mesh.cells[index])
            means[node].add(volume, found);
    }
    std::ranges::transform(means, std::back_inserter(*meansAroundNodes_), &PointMean::mean);
    return *meansAroundNodes_;
}

Gathered Findings::gatheredOn(int face) const {
    const int site = face < 0 ? -1 : problem_.plan.siteOfFace[face];
    return site < 0 ? Gathered() : problem_.sites.gathered(estimates_, site);
}

FaceFinding Findings::face(std::size_t face) const {
    return findOnFace(problem_, face, gatheredOn(static_cast<int>(face)),
                      gatheredOn(problem_.mesh().faces[face].twin));
}

Uncertain Findings::flux(std::size_t face) const {
    return fluxResponse(problem_, face)
        .to(gatheredOn(static_cast<int>(face)), gatheredOn(problem_.mesh().faces[face].twin));
}

std::vector<WallFinding> Findings::walls() const {
    std::vector<WallFinding> walls;
    for (const QString& name : problem_.geometry->wallNames())
        walls.push_back({name});
    std::vector<double> radiating(walls.size());
    for (std::size_t face = 0; face < problem_.mesh().faces.size(); ++face) {
        const rays::Face& shape = problem_.mesh().faces[face];
        WallFinding& wall = walls[shape.wall];
        wall.area += shape.area;
        if (const WallKind kind = problem_.walls[face].kind; kind != WallKind::Mirror) {
            radiating[shape.wall] += shape.area;
            wall.kind = wall.kind == WallKind::GivenFlux ? wall.kind : kind;
        }
    }
    const std::vector<Sum> loads = sumsOverWalls(*this, fluxResponse, false);
    const std::vector<Sum> powers = sumsOverWalls(*this, powerResponse, false);
    for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        walls[wall].flux = loads[wall].over(walls[wall].area);
        walls[wall].temperature = temperatureOf(powers[wall].over(radiating[wall]));
    }
    return walls;
}

std::vector<ProfileFinding> Findings::profile() const {
    constexpr std::size_t copies = SitePlan::profileCopies;
    std::vector<ProfileFinding> points;
    for (const auto& [point, inGas, onWall, beyond] : problem_.plan.profile) {
        ProfileFinding& found = points.emplace_back(ProfileFinding{
            point.distance, point.at,
            point.inGas ? atSite(inGas, copies)
                        : PointFinding{notKnown, notKnown, notKnown, std::nan(""), std::nan("")}});
        if (point.onWall)
            found.wall =
                findOnFace(problem_, point.onWall->face, problem_.sites.gathered(estimates_, onWall, copies),
                           problem_.sites.gathered(estimates_, beyond, copies));
    }
    return points;
}

Balance Findings::balance() const {
    const rays::Mesh& mesh = problem_.mesh();
    Sum gas;
    if (problem_.gas.inEquilibrium())
        for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
            gas.add(4 / mesh.diameter() * mesh.volume(cell), {problem_.enclosure.cells[cell].power, 0});
    else if (!hasRaysInGas(problem_.plan.countInGas - 1))
        gas.add(1, notKnown);
    else if (atCells())
        for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
            gas.add(-4 * mesh.volume(cell),
                    problem_.sites.gathered(estimates_, problem_.plan.firstInGas + cell).absorbed);
    else
        for (std::size_t index = 0; index < mesh.nodes.size(); ++index)
            gas.add(problem_.geometry->nodeVolumes[index], node(index).source);
    return {gas.over(1), sumsOverWalls(*this, fluxResponse, true).front().over(1)};
}

double Findings::typicalError() const {
    const SitePlan& plan = problem_.plan;
    Sum sum;
    for (std::size_t index = 0; index < plan.countInGas; ++index)
        sum.add(4, problem_.sites.gathered(estimates_, plan.firstInGas + index).excess);
    return sum.over(std::sqrt(static_cast<double>(plan.countInGas))).error;
}

std::vector<std::vector<Uncertain>> viewFactors(const std::vector<unsigned long long>& wallHits, int walls) {
    constexpr int sequences = rays::sequencesPerEmitter;
    std::vector<std::vector<Uncertain>> factors(walls);
    for (int from = 0; from < walls; ++from) {
        const auto seen = [&](int to) {
            return std::span(wallHits).subspan((from * walls + to) * sequences, sequences);
        };
        std::array<double, sequences> cast{};
        for (int to = 0; to < walls; ++to)
            std::ranges::transform(cast, seen(to), cast.begin(), std::plus());
        const double total = std::reduce(cast.begin(), cast.end());
        const auto used = static_cast<double>(sequences - std::ranges::count(cast, 0));
        for (int to = 0; to < walls; ++to) {
            const double factor = std::accumulate(seen(to).begin(), seen(to).end(), 0.0) / total;
            double squares = 0;
            for (int sequence = 0; sequence < sequences; ++sequence)
                squares += std::pow(static_cast<double>(seen(to)[sequence]) - factor * cast[sequence], 2);
            factors[from].push_back({factor, rays::standardError(squares, used, total)});
        }
    }
    return factors;
}

QString uncertainText(const Uncertain& number) {
    if (!(number.error > 0) || !std::isfinite(number.error))
        return roundedText(number.value);
    // Two digits of the error, and the value to the same place.
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(number.error))), 0, 12);
    const QLocale english(QLocale::English);
    return english.toString(number.value, 'f', decimals) + " ± " +
           english.toString(number.error, 'f', decimals);
}

} // namespace warpfield
