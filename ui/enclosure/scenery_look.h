// The colours and the lines of the 3D view, which OpenGL and the software picture both follow.
#pragma once

#include "engine/simulations/enclosure/display/scenery.h"

#include <QPalette>

namespace warpfield {

/// Edges that are drawn alike.
struct Strokes {
    Scenery::Edges edges;
    QColor colour;
    double width = 1;         ///< In pixels of the canvas.
    double whereHidden = 0;   ///< The share of the colour's opacity that is left behind a wall or the slice.
    bool highlighted = false; ///< They belong to the wall that is singled out.
};

struct SceneryLook {
    static constexpr double hatchPixels = 9; ///< From one stripe on a mirror to the next.
    static constexpr QColor pathInk{90, 225, 255};
    static constexpr QColor meshInk{128, 128, 128, 110};

    ColourMap wallColours = ColourMap::Inferno;
    ColourMap sectionColours = ColourMap::Viridis; ///< Never the same, since the units differ.
    bool meshEdges = false;
    QPalette palette;
    double lineWidth = 1;

    SceneryLook() = default;
    SceneryLook(const Settings& settings, QPalette colours, double lineWidth = 1);

    [[nodiscard]] QColor background() const { return palette.color(QPalette::Base); }
    /// Of a face without a value. `facing` is 1 if it looks straight at the viewer, and 0 if seen edge on.
    [[nodiscard]] QColor blank(double facing) const;
    [[nodiscard]] QColor hatch() const { return palette.color(QPalette::Dark); }
    /// In the order in which they are drawn.
    [[nodiscard]] std::vector<Strokes> strokesOf(const Scenery& scenery) const;
};

/// The colour map of a slice among walls in `walls`.
ColourMap companionOf(ColourMap walls);

} // namespace warpfield
