#include "kernels/rays/survey.h"

#include "kernels/rays/transport.h"

#include <numbers>

namespace warpfield::rays {
namespace {

constexpr int unaimedLines = 64;
constexpr int gasTargets = 128;
constexpr int wallTargets = 64;
constexpr std::size_t turnsFollowed = 8;

/// Uniform in a tetrahedron, or in a triangle, whose fourth weight is zero.
Weights randomWeights(int corners, std::size_t index) {
    const Draw draw = Philox(0, 0).draw(index, 1);
    Weights weights{};
    double total = 0;
    for (int corner = 0; corner < corners; ++corner) {
        weights[corner] = -std::log(uniform<double>(draw[corner]));
        total += weights[corner];
    }
    for (double& weight : weights)
        weight /= total;
    return weights;
}

Place<double> anyPlaceOf(const Emitter& emitter, std::uint32_t sequence) {
    const Draw draw = Philox(0, sequence).draw(0, 0);
    return drawPlace<double>(emitter, draw, draw[0]);
}

void sortByDeviation(Outlook& outlook) {
    std::ranges::sort(outlook.sightings, std::greater(), &Outlook::Sighting::deviation);
}

/// Turns the powers that one emitter sees into their distances from its median.
void centreOnMedian(std::span<Outlook::Sighting> sightings) {
    std::ranges::sort(sightings, {}, &Outlook::Sighting::deviation);
    double half = 0;
    for (const Outlook::Sighting& sighting : sightings)
        half += sighting.probability / 2;
    double median = 0;
    for (const Outlook::Sighting& sighting : sightings) {
        median = sighting.deviation;
        half -= sighting.probability;
        if (half <= 0)
            break;
    }
    for (Outlook::Sighting& sighting : sightings)
        sighting.deviation = std::abs(sighting.deviation - median);
}

} // namespace

Outlook::Tail Outlook::tail(double mostProbability) const {
    Tail tail;
    std::size_t next = 1;
    for (; next < sightings.size(); ++next) {
        const Sighting& last = sightings[next - 1];
        if (last.deviation == 0 || tail.probability + last.probability > mostProbability)
            break;
        tail.probability += last.probability;
        tail.excess += tail.probability * (last.deviation - sightings[next].deviation);
    }
    // The end of a smooth distribution, such as the corners of a box, is no outlier.
    const bool standsOut = next > 1 && sightings.front().deviation > 2 * sightings[next - 1].deviation;
    return standsOut ? tail : Tail{};
}

Survey::Survey(const Mesh& mesh, const Enclosure& enclosure)
    : enclosure_(enclosure), records_(enclosure.records()), targetsPerArea_(enclosure.walls) {
    const double squareMetres = mesh.diameter() * mesh.diameter();
    const double cubicMetres = squareMetres * mesh.diameter();
    double absorbing = 0;
    const auto add = [&](double area, double power) {
        absorbing += area;
        if (area > 0)
            meanPower_ += (power - meanPower_) * (area / absorbing);
    };
    for (int cell = 0; cell < records_.cellCount; ++cell)
        add(4 * mesh.volume(cell) / cubicMetres * enclosure.cells[cell].absorption,
            enclosure.cells[cell].power);
    for (std::size_t face = 0; face < mesh.faces.size(); ++face)
        add(mesh.faces[face].area / squareMetres * enclosure.faces[face].emissivity,
            enclosure.faces[face].power);
    aimAtGas(mesh, cubicMetres);
    aimAtWalls(mesh, squareMetres);
}

double Survey::brightness(const Cell& cell) const {
    return cell.emission == Emission::Released ? std::abs(cell.power)
                                               : cell.absorption * std::abs(cell.power - meanPower_);
}

double Survey::targetsPerVolume(const Cell& cell) const {
    return brightness(cell) * (linearDensity_ + squareDensity_ * brightness(cell));
}

/// Half of the targets go by brightness. Half go by its square, which finds a speck in a glowing gas.
void Survey::aimAtGas(const Mesh& mesh, double cubicMetres) {
    double linear = 0;
    double square = 0;
    for (int cell = 0; cell < records_.cellCount; ++cell) {
        const double bright = brightness(enclosure_.cells[cell]);
        const double emitted = bright * mesh.volume(cell) / cubicMetres;
        linear += emitted;
        square += emitted * bright;
    }
    if (!(square > 0))
        return;
    linearDensity_ = 0.5 * gasTargets / linear;
    squareDensity_ = 0.5 * gasTargets / square;
    double due = 0.5;
    for (int cell = 0; cell < records_.cellCount; ++cell) {
        due += targetsPerVolume(enclosure_.cells[cell]) * mesh.volume(cell) / cubicMetres;
        while (due >= 1) {
            targets_.push_back({pointAt({cell, mesh.cells[cell], randomWeights(4, targets_.size())})});
            due -= 1;
        }
    }
}

/// Every wall gets as many targets as any other, however small it is.
void Survey::aimAtWalls(const Mesh& mesh, double squareMetres) {
    std::vector<double> areas(enclosure_.walls);
    for (const Face& face : mesh.faces)
        areas[face.wall] += face.area / squareMetres;
    const int each = divideUp(wallTargets, enclosure_.walls);
    for (int wall = 0; wall < enclosure_.walls; ++wall)
        targetsPerArea_[wall] = areas[wall] > 0 ? each / areas[wall] : 0;
    std::vector<double> due(enclosure_.walls, 0.5);
    for (int index = 0; index < std::ssize(mesh.faces); ++index) {
        const Face& face = mesh.faces[index];
        due[face.wall] += targetsPerArea_[face.wall] * face.area / squareMetres;
        while (due[face.wall] >= 1) {
            targets_.push_back(
                {pointAt({face.cell, face.corners, randomWeights(3, targets_.size())}), index});
            due[face.wall] -= 1;
        }
    }
}

Point Survey::pointAt(const Place<double>& place) const {
    const auto corner = [&](int k) { return enclosure_.vertices[place.corners[k]].position.as<double>(); };
    Point point = corner(0);
    for (int k = 1; k < 4; ++k)
        point = point + place.weights[k] * (corner(k) - corner(0));
    return point;
}

Survey::Line Survey::follow(const Origin& origin, Point direction, double scatteringDepth) const {
    Line line{.onward = {.place = {}, .weight = 0}};
    Walk<double> walk;
    if (!walk.start(records_, origin.place, direction))
        return line;
    double weight = 1;
    double absorptionDepth = 0;
    for (int left = records_.cellCount; left > 0 && walk.next() >= 0; --left) {
        const Cell& cell = enclosure_.cells[walk.next()];
        walk.findExit(records_, cell);
        const double entry = walk.power();
        const double step = walk.advance();
        line.targetsPerSteradian +=
            targetsPerVolume(cell) * step * (line.length * (line.length + step) + step * step / 3);
        line.length += step;

        const double extinction = static_cast<double>(cell.absorption) + cell.scattering;
        const Absorbed<double> absorbed = absorbedOver(extinction * step);
        const double taken = weight * absorbed.fraction;
        const double power = cell.emission == Emission::Interpolated && taken > 0
                                 ? std::lerp(entry, walk.power(), absorbed.moment / absorbed.fraction)
                                 : cell.power;
        if (taken > 0)
            line.power += taken * (power + cell.scattering / extinction * (meanPower_ - power));
        if (cell.emission == Emission::Released)
            line.power += cell.power * (extinction > 0 ? taken / extinction : weight * step);
        weight -= taken;

        absorptionDepth += cell.absorption * step;
        if (const double past = cell.scattering * step - scatteringDepth; past > 0 && scatteringDepth >= 0) {
            const double overshoot = past / cell.scattering;
            line.onward = {walk.placeBeforeExit(records_, overshoot), -1,
                           std::exp(cell.absorption * overshoot - absorptionDepth)};
        }
        scatteringDepth -= cell.scattering * step;
    }
    if (walk.next() >= 0)
        return line;

    line.face = ~walk.next();
    const WallFace& face = enclosure_.faces[line.face];
    line.opacity = 1 - weight;
    line.power += weight * (face.source + face.power + (1.0 - face.emissivity) * (meanPower_ - face.power));
    line.targetsPerSteradian += targetsPerArea_[face.wall] * line.length * line.length /
                                std::max(std::abs(dot(direction, face.normal.as<double>())), 1e-12);
    if (scatteringDepth >= 0)
        line.onward = {walk.exitPlace(), line.face, std::exp(-absorptionDepth) * (1.0 - face.emissivity)};
    return line;
}

std::vector<Survey::Origin> Survey::look(const Origin& origin, std::uint32_t sequence, double share,
                                         Outlook& outlook) const {
    const auto raysPerSteradian = [&](Point direction) {
        return (origin.face < 0 ? 0.25 : dot(direction, enclosure_.faces[origin.face].normal.as<double>())) /
               std::numbers::pi;
    };
    const std::size_t first = outlook.sightings.size();
    const auto note = [&](const Line& line, Point direction) {
        const double density = raysPerSteradian(direction);
        constexpr double grazing = 1e-5; // Rounding alone lifts a flat wall so far into its own view.
        if (line.face < 0 || density < grazing)
            return;
        const double probability = share * density / (unaimedLines * density + line.targetsPerSteradian);
        outlook.sightings.push_back({probability, origin.weight * line.power});
        outlook.wallShares[enclosure_.faces[line.face].wall] += probability;
        outlook.power += probability * line.power;
        outlook.opacity += probability * line.opacity;
    };

    std::vector<Origin> turns;
    const Draw shift = Philox(0, sequence).shift();
    for (int index = 0; index < unaimedLines; ++index) {
        const Draw draw = latticePoint(index, shift);
        const Point direction = drawDirection<double>(records_, origin.face, draw);
        const Line line = follow(origin, direction, -std::log(uniform<double>(draw[2])));
        note(line, direction);
        if (turns.size() < turnsFollowed)
            turns.push_back(line.onward);
    }
    const Point start = pointAt(origin.place);
    for (const Target& target : targets_) {
        const double distance = length(target.at - start);
        const Point direction = 1 / distance * (target.at - start);
        if (!(distance > 0) || raysPerSteradian(direction) <= 0)
            continue;
        // A target behind a wall is not in the density of its line, so the line must not count.
        const Line line = follow(origin, direction, -1);
        if (target.face < 0 ? line.length >= distance : line.face == target.face)
            note(line, direction);
    }
    centreOnMedian(std::span(outlook.sightings).subspan(first));
    return turns;
}

Outlook Survey::from(std::span<const Emitter> emitters) const {
    Outlook outlook{.sightings = {}, .wallShares = std::vector<double>(enclosure_.walls)};
    for (std::uint32_t index = 0; index < emitters.size(); ++index)
        look({anyPlaceOf(emitters[index], index), emitters[index].face}, index,
             1 / static_cast<double>(emitters.size()), outlook);
    sortByDeviation(outlook);
    return outlook;
}

Outlook Survey::aroundCorners(const Emitter& emitter) const {
    Outlook direct{.sightings = {}, .wallShares = std::vector<double>(enclosure_.walls)};
    Outlook turned = direct;
    std::uint32_t sequence = 0;
    const Origin origin{anyPlaceOf(emitter, 0), emitter.face};
    for (const Origin& turn : look(origin, sequence, 1, direct))
        if (turn.weight > 0)
            look(turn, ++sequence, 1.0 / turnsFollowed, turned);
    direct.sightings.insert(direct.sightings.end(), turned.sightings.begin(), turned.sightings.end());
    sortByDeviation(direct);
    return direct;
}

} // namespace warpfield::rays
