#include "engine/simulations/enclosure/display/view_rows.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/geometry.h"

namespace warpfield {
namespace {

std::vector<double> coordinates(const QString& text, std::size_t count) {
    std::vector<double> numbers = parsePoint(text);
    if (numbers.size() != count)
        refuse(QString("\"%1\" should be %2 numbers with commas between them").arg(text).arg(count));
    return numbers;
}

Binding cameraAngles() {
    return {Editor::None,
            "TURN,TILT",
            {},
            [](Settings& settings, const QString& text) {
                const std::vector<double> angles = coordinates(text, 2);
                settings.as<RaySettings>().camera = {angles[0], std::clamp(angles[1], -90.0, 90.0)};
            },
            [](const Settings& settings) {
                const auto [turn, tilt] = settings.as<RaySettings>().camera;
                return exactText(turn) + ',' + exactText(tilt);
            }};
}

Binding pathOrigin() {
    return {Editor::None,
            "X,Y,Z|middle",
            {},
            [](Settings& settings, const QString& text) {
                if (text.trimmed().toLower() == "middle")
                    return settings.as<RaySettings>().pathsFrom.reset();
                const std::vector<double> point = coordinates(text, 3);
                settings.as<RaySettings>().pathsFrom = {point[0], point[1], point[2]};
            },
            [](const Settings& settings) {
                const std::optional<rays::Point>& origin = settings.as<RaySettings>().pathsFrom;
                return origin ? pointText(*origin) : "middle";
            }};
}

} // namespace

bool showsSlice(const Settings& settings) {
    return settings.as<RaySettings>().view != RayView::Walls;
}

std::vector<Parameter> rayViewRows() {
    return {
        {.key = "view",
         .label = "Show",
         .value = choice(&RaySettings::view, {{"incident", RayView::Incident},
                                              {"source", RayView::Source},
                                              {"error", RayView::Error},
                                              {"temperature", RayView::Temperature},
                                              {"walls", RayView::Walls}}),
         .effect = Effect::View,
         .group = Group::View,
         .help =
             "A slice of G, of div q, of the standard error of G or of the temperature; or the walls in 3D."},
        {.key = "slice",
         .label = "Slice",
         .value = choice(&RaySettings::sliceAxis, {{"x", 0}, {"y", 1}, {"z", 2}}),
         .effect = Effect::View,
         .group = Group::Slice,
         .help = "The axis along which the slice moves.",
         .matters = showsSlice},
        {.key = "slice-at",
         .label = "at",
         .value = number(&RaySettings::slicePosition, 0, 1,
                         words("0 0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45 0.5 0.55 0.6 0.65 0.7 0.75 0.8 "
                               "0.85 0.9 0.95 1")),
         .effect = Effect::View,
         .group = Group::Slice,
         .help = "Where the slice lies, from 0 at one end of the mesh to 1 at the other.",
         .matters = showsSlice},
        {.key = "edges",
         .label = "Mesh edges",
         .value = onOff(&RaySettings::meshEdges),
         .effect = Effect::View,
         .group = Group::Slice,
         .help = "Draw the edges of the cells."},
        {.key = "paths",
         .label = "Ray paths",
         .value = onOff(&RaySettings::paths),
         .effect = Effect::View,
         .group = Group::Slice,
         .help = "Draw the paths of a few rays in the 3D view.",
         .matters = std::not_fn(showsSlice)},
        {.key = "camera",
         .label = "Camera",
         .value = cameraAngles(),
         .effect = Effect::View,
         .group = Group::View,
         .help = "The angles of the 3D view, in degrees. In the window, drag."},
        {.key = "paths-from",
         .label = "Paths from",
         .value = pathOrigin(),
         .effect = Effect::View,
         .group = Group::View,
         .help = "Where the ray paths in the 3D view start. In the window, click on a wall or a slice."},
    };
}

QString rayHint(const Settings& settings) {
    const auto& own = settings.as<RaySettings>();
    if (own.view == RayView::Walls && !own.viewFactors)
        return "Drag to turn. Click on a wall, or on a slice, to trace a few real rays from that point.";
    return own.mesh.isEmpty()
               ? ""
               : "Check the size above: if the file is not in metres, set its unit on the left.";
}

} // namespace warpfield
