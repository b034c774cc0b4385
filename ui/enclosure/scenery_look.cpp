#include "ui/enclosure/scenery_look.h"

#include "ui/theme.h"

namespace warpfield {

ColourMap companionOf(ColourMap walls) {
    return walls == ColourMap::Viridis || walls == ColourMap::Cividis ? ColourMap::Inferno
                                                                      : ColourMap::Viridis;
}

SceneryLook::SceneryLook(const Settings& settings, QPalette colours, double lineWidth)
    : wallColours(settings.colours), sectionColours(companionOf(settings.colours)),
      meshEdges(settings.as<RaySettings>().meshEdges), palette(std::move(colours)), lineWidth(lineWidth) {}

QColor SceneryLook::blank(double facing) const {
    return blend(background(), palette.color(QPalette::Shadow), 0.28 - 0.18 * facing);
}

std::vector<Strokes> SceneryLook::strokesOf(const Scenery& scenery) const {
    std::vector<Strokes> all;
    if (meshEdges && scenery.section)
        all.push_back({{scenery.section, &scenery.section->edges}, meshInk, lineWidth});
    all.push_back({scenery.outline, {140, 146, 158}, 1.1 * lineWidth, 0.45});
    if (scenery.highlightOutline)
        all.push_back({scenery.highlightOutline, palette.color(QPalette::Link), 1.6 * lineWidth, 0, true});
    if (scenery.paths) { // A dark rim keeps them visible on every colour.
        all.push_back({scenery.paths, {0, 0, 0, 150}, 3 * lineWidth});
        all.push_back({scenery.paths, pathInk, 1.4 * lineWidth, 0.35});
    }
    return all;
}

} // namespace warpfield
