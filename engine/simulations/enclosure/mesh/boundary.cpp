#include "engine/simulations/enclosure/mesh/boundary.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/geometry.h"
#include "engine/simulations/enclosure/mesh/face_index.h"
#include "engine/simulations/enclosure/mesh/face_names.h"
#include "engine/simulations/enclosure/mesh/names.h"
#include "engine/simulations/enclosure/mesh/sheets.h"
#include "engine/simulations/enclosure/mesh/volumes.h"
#include "engine/simulations/enclosure/mesh/wall_condition.h"

#include <set>

namespace warpfield {
namespace {

constexpr auto namingStage = "Naming the walls";

/// Each step gives names that win over those of the steps before it.
class WallNamer {
public:
    WallNamer(const MeshFile& file, rays::Mesh& mesh, const Progress& progress)
        : file_(file), mesh_(mesh), progress_(progress), index_(mesh), names_(mesh.faces.size()),
          isOnSurface_(file.nodes.size()) {
        boundary_.faceIsOnSolid.resize(mesh.faces.size());
        for (const CellGroup& surface : file.surfaces)
            names_.numberOf(surface.name);
        for (const rays::Face& face : mesh.faces)
            for (const int node : fileNodesOf(mesh, face))
                isOnSurface_[node] = true;
        findSurfaceCells();
    }

    void nameAfterSolid(const CellGroup& solid) {
        const int name = names_.numberOf(solid.name);
        for (const int cell : solid.cells) {
            progress_.count(namingStage, 0, 1);
            for (const auto& [a, b, c, d] : tetrahedraOf(file_, cell))
                for (const TriangleNodes& side : {TriangleNodes{a, b, c}, {a, b, d}, {a, c, d}, {b, c, d}}) {
                    if (!std::ranges::all_of(side, [&](int node) -> bool { return isOnSurface_[node]; }))
                        continue;
                    sidesOfSolids_.insert(inRisingOrder(side));
                    for (const int face : index_.facesOn(side)) {
                        names_.push(face, name);
                        boundary_.faceIsOnSolid[face] = true;
                    }
                }
        }
    }

    void nameAfterSurface(const CellGroup& surface) {
        const int name = names_.numberOf(surface.name);
        bool used = false;
        bool unused = false;
        for (const int cell : surface.cells) {
            progress_.count(namingStage, 0, 1);
            unused |= file_.cells.shape(cell) == CellShape::Polygon;
            for (const TriangleNodes& triangle : trianglesOf(file_, cell)) {
                const Pieces faces = index_.facesOn(triangle);
                for (const int face : faces)
                    names_.push(face, name);
                used |= faces.size() > 0;
                unused |= faces.size() == 0 && !sidesOfSolids_.contains(inRisingOrder(triangle));
            }
        }
        if (surface.cells.empty())
            boundary_.empty.prepend(surface.name);
        else if (unused)
            (used ? boundary_.partlyInner : boundary_.inner).prepend(surface.name);
    }

    /// They keep the name that a built-in shape gave them. The faces of a sheet have a name of their own.
    void nameTheRest() {
        std::vector<int> numbers;
        for (const std::string& name : mesh_.wallNames)
            numbers.push_back(
                names_.numberOf(file_.surfaces.empty() ? QString::fromStdString(name) : "unnamed"));
        for (int face = 0; face < std::ssize(mesh_.faces); ++face)
            if (names_.top(face) < 0 && mesh_.faces[face].twin < 0)
                names_.push(face, numbers[mesh_.faces[face].wall]);
    }

    /// A formula names the faces of sheets if it is that of a sheet, and otherwise those of the outer
    /// boundary.
    void nameByCondition(const QString& wall, const QString& condition, bool ofSheet) {
        const std::vector<int> faces = naming("wall " + wall, [&] {
            const std::optional<rays::Point> point = patchPoint(condition);
            return point ? patchAround(*point) : facesThatMeet(WallCondition(condition), ofSheet);
        });
        if (faces.empty())
            refuse(
                QString("The wall \"%1\" has no face, because none meets the condition %2. The mesh lies %3.")
                    .arg(wall, condition, boundsText(mesh_.lowest, mesh_.highest)));
        const qsizetype older = indexOfName(names_.all(), wall);
        const int name = names_.numberOf(older < 0 ? wall : names_.all()[older]);
        for (const int face : faces) {
            names_.push(face, name);
            if (const int twin = mesh_.faces[face].twin; twin >= 0)
                names_.push(twin, name);
        }
    }

    Boundary finish() {
        names_.finish(mesh_, boundary_);
        return std::move(boundary_);
    }

private:
    void findSurfaceCells() {
        boundary_.fileCellOfFace.assign(mesh_.faces.size(), -1);
        for (int cell = 0; cell < file_.cells.size(); ++cell) {
            progress_.count(namingStage, cell, file_.cells.size());
            if (!isSurface(file_.cells.shape(cell)) || file_.originals[cell] != cell)
                continue;
            for (const TriangleNodes& triangle : trianglesOf(file_, cell)) {
                for (const int node : triangle)
                    isOnSurface_[node] = true;
                for (const int face : index_.facesOn(triangle))
                    boundary_.fileCellOfFace[face] = cell;
            }
        }
    }

    [[nodiscard]] std::vector<int> facesThatMeet(const WallCondition& condition, bool ofSheet) const {
        std::vector<int> faces;
        for (int face = 0; face < std::ssize(mesh_.faces); ++face) {
            progress_.count(namingStage, face, mesh_.faces.size());
            if ((mesh_.faces[face].twin >= 0) == ofSheet && condition.isMetBy(mesh_, mesh_.faces[face]))
                faces.push_back(face);
        }
        return faces;
    }

    /// None if the point is so far off that it cannot have been meant for this mesh.
    [[nodiscard]] std::vector<int> patchAround(rays::Point point) const {
        if (length(point - mesh_.centre()) > mesh_.diameter())
            return {};
        const int seed = rays::nearestFace(mesh_, point);
        return smoothPatch(mesh_, seed, [&](int face) { return names_.top(face) == names_.top(seed); });
    }

    const MeshFile& file_;
    rays::Mesh& mesh_;
    const Progress& progress_;
    FaceIndex index_;
    FaceNames names_;
    Boundary boundary_;
    std::vector<bool> isOnSurface_;         ///< Of each node: a face or a surface cell has it.
    std::set<TriangleNodes> sidesOfSolids_; ///< Those that have only such nodes.
};

} // namespace

Boundary nameWalls(const RaySettings& settings, const MeshFile& file,
                   const std::vector<const CellGroup*>& solids, rays::Mesh& mesh, const Progress& progress) {
    WallNamer namer(file, mesh, progress);
    for (const CellGroup* solid : std::vector(solids.rbegin(), solids.rend()))
        namer.nameAfterSolid(*solid);
    const std::vector<const CellGroup*> surfaces = smallestFirst(file, file.surfaces);
    for (const CellGroup* surface : std::vector(surfaces.rbegin(), surfaces.rend()))
        namer.nameAfterSurface(*surface);
    namer.nameTheRest();
    for (const auto& [wall, condition] : settings.wallConditions)
        namer.nameByCondition(wall, condition, isSheet(settings, wall));
    return namer.finish();
}

} // namespace warpfield
