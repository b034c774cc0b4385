#include "engine/simulations/enclosure/mesh/mesh_warnings.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/geometry.h"
#include "engine/simulations/enclosure/mesh/contacts.h"
#include "engine/simulations/enclosure/wall_text.h"

#include <algorithm>

namespace warpfield {
namespace {

void warnOfContacts(const Contacts& contacts, std::vector<Warning>& warnings) {
    const QString remedy =
        "In Gmsh, join them with BooleanFragments or Coherence, and mesh again; in ParaView, use "
        "Clean to Grid.";
    if (contacts.unjoined)
        warnings.push_back(
            {"unjoined-volumes",
             QString("Volumes touch near %1 m but do not share their triangles, so a wall stands between "
                     "them and no ray crosses it. %2 If a thin wall is meant, join them all the same, and "
                     "name the surface with --sheet.")
                 .arg(roundedPlace(*contacts.unjoined), remedy)});
    if (contacts.overlap)
        warnings.push_back(
            {"overlapping-volumes",
             QString("Volumes overlap near %1 m, so the gas there counts twice and has walls inside it. %2")
                 .arg(roundedPlace(*contacts.overlap), remedy)});
}

/// Returns whether any cell is inside out by more than rounded coordinates explain.
bool warnOfTangles(const rays::Mesh& mesh, std::vector<Warning>& warnings) {
    std::vector<int> tangled;
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell)
        if (const double volume = mesh.volume(cell); volume < 0) {
            const double size = length(mesh.nodes[mesh.cells[cell][0]] - mesh.centroid(cell));
            if (volume < -1e-5 * size * size * size)
                tangled.push_back(cell);
        }
    if (!tangled.empty())
        warnings.push_back(
            {"tangled-cells",
             QString("%1 of the tetrahedra are inside out, one of them near %2 m, so rays go astray there. "
                     "The file's cells are tangled, or too twisted to be split. Smooth the mesh, or refine "
                     "it there.")
                 .arg(countText(std::ssize(tangled)), roundedPlace(mesh.centroid(tangled.front())))});
    return !tangled.empty();
}

void warnOfSurfaces(const Boundary& boundary, std::vector<Warning>& warnings) {
    QStringList sentences;
    const auto tell = [&](const QStringList& names, const QString& sentence) {
        if (!names.empty())
            sentences << sentence.arg((names.size() == 1 ? "surface " : "surfaces ") + quotedNames(names));
    };
    tell(boundary.inner, "Rays ignore the %1, since only the boundary of the gas can be a wall.");
    tell(boundary.partlyInner, "Rays ignore a part of the %1 that is not on the boundary of the gas.");
    if (!sentences.empty())
        sentences
            << "To make a wall inside the gas, name its surface with --sheet, or the volume behind it with "
               "--solid; otherwise take what is inside out of its physical group.";
    tell(boundary.empty,
         "The file names the %1 without any triangles. Save it in format 4.1, or without Mesh.SaveAll.");
    if (!sentences.empty())
        warnings.push_back({"unused-surface", sentences.join(' ')});
}

/// The largest boilers are about 100 m tall and 30 m wide.
bool suggestsMillimetres(rays::Point size) {
    std::array sides{size.x, size.y, size.z};
    std::ranges::sort(sides);
    return sides[2] >= 200 || sides[1] >= 80;
}

} // namespace

std::vector<Warning> meshWarnings(const rays::Mesh& mesh, const Boundary& boundary, double scale,
                                  const Progress& progress) {
    std::vector<Warning> warnings;
    if (scale == 1 && suggestsMillimetres(mesh.highest - mesh.lowest))
        warnings.push_back(
            {"units",
             QString("The mesh measures %1, which suggests that its file is in millimetres. If it is, set "
                     "mesh-scale to 0.001.")
                 .arg(roundedExtent(mesh)),
             "Read it in millimetres", "mesh-scale=0.001"});
    if (!warnOfTangles(mesh, warnings)) // A tangle looks like both kinds of contact.
        warnOfContacts(findContacts(mesh, boundary.faceIsOnSolid, progress), warnings);
    warnOfSurfaces(boundary, warnings);
    return warnings;
}

} // namespace warpfield
