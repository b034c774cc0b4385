// All that the 3D view shows of one moment, from whichever side it is seen. What stays the same from one
// moment to the next is shared, so that its address tells whether it must be sent to a GPU again.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/enclosure/display/section.h"
#include "engine/simulations/enclosure/geometry.h"

namespace warpfield {

struct Scenery {
    using Edges = std::shared_ptr<const std::vector<Edge>>;

    struct Mark {
        rays::Point at;
        int face;
        QString label;
    };

    std::shared_ptr<const Geometry> geometry;
    Edges outline;
    std::vector<float> fluxes; ///< For each face, in the unit of the legend. NaN on a mirror.
    Legend legend;
    bool hasMirrors = false;

    /// The wall that is singled out. It is seen from both sides and through all else, and the others lose
    /// their colours.
    std::optional<int> highlighted;
    Edges highlightOutline;

    std::shared_ptr<const Section> section; ///< Null without a slice.
    std::vector<float> sectionValues;       ///< For each of its corners.
    Legend sectionLegend;
    RayView sectionView = RayView::Incident;

    Edges paths;             ///< Null without them. The first edge starts where they all do.
    std::vector<Mark> peaks; ///< The highest first.
    std::optional<Edge> profile;

    [[nodiscard]] const rays::Mesh& mesh() const { return geometry->mesh; }
    [[nodiscard]] bool isHighlighted(const rays::Face& face) const { return highlighted == face.wall; }
    /// Whether it is drawn without its flux, so that another wall stands out.
    [[nodiscard]] bool isMuted(const rays::Face& face) const {
        return highlighted && highlighted != face.wall;
    }
    /// The near walls are left out, to look inside: a face is seen only from its gas.
    [[nodiscard]] bool showsFrom(const rays::Face& face, rays::Point viewer) const {
        return dot(face.normal, viewer) > 0 || isHighlighted(face);
    }
};

} // namespace warpfield
