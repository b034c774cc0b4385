#include "engine/simulations/enclosure/warnings/rounding_warnings.h"

#include "engine/core/text.h"

#include <cmath>

namespace warpfield {
namespace {

double longestEdgeOf(const rays::Mesh& mesh, int cell) {
    const rays::Corners& corners = mesh.cells[cell];
    double square = 0;
    for (int from = 0; from < 3; ++from)
        for (int to = from + 1; to < 4; ++to) {
            const rays::Point edge = mesh.nodes[corners[to]] - mesh.nodes[corners[from]];
            square = std::max(square, dot(edge, edge));
        }
    return std::sqrt(square);
}

/// A length that the rays get wrong, beside the length that they should resolve there, in metres.
struct Blur {
    double length = 0;
    double scale = 1;
    bool optical = false; ///< The scale is the mean free path, and not the width of the enclosure.
    rays::Point at{};

    [[nodiscard]] double ratio() const { return length / scale; }
};

Warning blurWarning(const QString& cause, const Blur& blur, Precision precision) {
    const QString text =
        QString("Near %1, %2 %3 m, which is too much where %4 is %5 m. The error bars do not cover this. ")
            .arg(roundedPlace(blur.at), cause, roundedText(blur.length),
                 blur.optical ? "the mean free path" : "the mean distance between walls",
                 roundedText(blur.scale));
    if (precision == Precision::Double)
        return {"unresolved-length", text + "Use smaller cells there."};
    return {"unresolved-length", text + "Use --precision double, or smaller cells there.",
            "Use double precision", "precision=double"};
}

} // namespace

std::optional<Warning> walkWarning(const RayProblem& problem, Precision precision, bool gasMatters) {
    const bool single = precision == Precision::Single;
    const double nudge = single ? rays::Walk<float>::shortestNudge : rays::Walk<double>::shortestNudge;
    const double rounding = std::ldexp(1.0, single ? -24 : -53);
    const rays::Mesh& mesh = problem.mesh();
    double volume = 0;
    for (const double part : problem.geometry->nodeVolumes)
        volume += part;
    double area = 0;
    for (const rays::Face& face : mesh.faces)
        area += face.area;
    const double meanChord = 4 * volume / area;

    Blur offset;
    Blur rounded;
    for (const rays::Face& face : mesh.faces) {
        double extinction = 0;
        for (int grey = 0; grey < problem.greyGases(); ++grey) {
            const rays::Cell& cell = problem.enclosure.cells[grey * mesh.cells.size() + face.cell];
            extinction = std::max(extinction, (cell.absorption + cell.scattering) / mesh.diameter());
        }
        const bool optical = gasMatters && extinction * meanChord > 1;
        const rays::Point centre = mesh.centroid(face.cell);
        const auto keepWorse = [&](Blur& worst, double length) {
            const Blur blur{length, optical ? 1 / extinction : meanChord, optical, centre};
            if (blur.ratio() > worst.ratio())
                worst = blur;
        };
        keepWorse(offset, nudge * std::abs(dot(centre - mesh.nodes[face.corners[0]], face.normal)));
        keepWorse(rounded, rounding * longestEdgeOf(mesh, face.cell));
    }
    // Either limit stands for a bias of a few parts in a thousand.
    if (offset.ratio() > 1e-3)
        return blurWarning("rays start away from their wall by", offset, precision);
    if (rounded.ratio() > 2e-4)
        return blurWarning("the cells are so long that rounding moves a ray by", rounded, precision);
    return std::nullopt;
}

std::optional<Warning> storageWarning(const RayProblem& problem, const Progress& progress) {
    const rays::Mesh& mesh = problem.mesh();
    const double metres = mesh.diameter();
    const auto stored = [&](int node) {
        return metres * problem.enclosure.vertices[node].position.as<double>();
    };
    const auto warning = [](const QString& what, double share) {
        return Warning{"unresolved-length",
                       QString("The mesh is stored in single precision, which distorts %1 by %2%, because it "
                               "is so fine beside the size of the whole. The error bars do not cover this. "
                               "Model a smaller part of the enclosure.")
                           .arg(what, roundedText(100 * share))};
    };
    constexpr double mostDistortion = 3e-3;

    std::vector<double> areas(problem.enclosure.walls);
    std::vector<double> changes(areas.size());
    for (const rays::Face& face : mesh.faces) {
        const rays::Point first = stored(face.corners[0]);
        const double area =
            length(cross(stored(face.corners[1]) - first, stored(face.corners[2]) - first)) / 2;
        areas[face.wall] += face.area;
        changes[face.wall] += std::abs(area - face.area);
    }
    for (int wall = 0; wall < problem.enclosure.walls; ++wall)
        if (changes[wall] > mostDistortion * areas[wall])
            return warning("the wall " + problem.geometry->wallNames()[wall], changes[wall] / areas[wall]);

    double volume = 0;
    double change = 0;
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        progress.count("Checking the cells", cell, mesh.cells.size());
        const auto [a, b, c, d] = mesh.cells[cell];
        const double exact = mesh.volume(cell);
        volume += exact;
        change += std::abs(sixVolumes(stored(a), stored(b), stored(c), stored(d)) / 6 - exact);
    }
    if (change > mostDistortion * volume)
        return warning("the cells", change / volume);
    return std::nullopt;
}

} // namespace warpfield
