// The settings of what is put on a plate.
#include "engine/simulations/plate/parameter_rows.h"

#include "engine/formats/input_file.h"
#include "engine/formats/matrix_csv.h"
#include "engine/simulations/plate/drawing/inspector.h"
#include "engine/simulations/plate/drawing/shape_text.h"

namespace warpfield {
namespace {

/// A file's name, or several lines that are the matrix itself.
void readFixedCells(Settings& scene, const QString& text) {
    auto& own = scene.as<PlateSettings>();
    if (own.fixed && text == own.fixed->summary)
        return;
    if (text.isEmpty() || text == "none")
        return own.fixed.reset();
    const bool embedded = text.contains('\n');
    try {
        own.fixed = std::make_shared<FixedCells>(parseFixedCells(embedded ? text : readTextFile(text)));
    } catch (const InputError& error) {
        const QString cause = error.what();
        refuse(cause.endsWith('.') ? cause.chopped(1)
                                   : "in " + (embedded ? "the matrix" : text) + ", " + cause);
    }
}

Binding fixedMatrix() {
    return {
        .editor = Editor::File,
        .syntax = "FILE",
        .parse = readFixedCells,
        .format =
            [](const Settings& settings) {
                const auto& fixed = settings.as<PlateSettings>().fixed;
                return fixed ? fixed->summary : QString();
            },
        .stored = [](const Settings& settings) { return fixedCellsCsv(*settings.as<PlateSettings>().fixed); },
        .embedded = markedAsEmbedded};
}

Binding shapeList() {
    return {
        .editor = Editor::None,
        .syntax = "SHAPE",
        .parse = [](Settings& settings,
                    const QString& text) { settings.as<PlateSettings>().shapes = parseShapes(text); },
        .format = [](const Settings& settings) { return shapesText(settings.as<PlateSettings>().shapes); },
        .joinsRepeats = true};
}

Binding probeList() {
    const auto parse = [](Settings& settings, const QString& text) {
        const std::vector<QPointF> points = parsePlanePoints(text);
        if (points.size() > mostProbes)
            refuse(QString("a plate holds at most %1 probes").arg(mostProbes));
        settings.as<PlateSettings>().probes = points;
    };
    return {.editor = Editor::None,
            .syntax = "X,Y",
            .parse = parse,
            .format =
                [](const Settings& settings) {
                    return planePointsText(settings.as<PlateSettings>().probes, "; ");
                },
            .joinsRepeats = true};
}

Binding profileLine() {
    const auto parse = [](Settings& settings, const QString& text) {
        const std::vector<QPointF> ends = parsePlanePoints(text);
        if (ends.empty())
            return settings.as<PlateSettings>().profile.reset();
        if (ends.size() != 2 || ends[0] == ends[1])
            refuse("a profile has two different ends, as in \"0.5,0 0.5,1\"");
        settings.as<PlateSettings>().profile = QLineF(ends[0], ends[1]);
    };
    const auto format = [](const Settings& settings) {
        const std::optional<QLineF>& line = settings.as<PlateSettings>().profile;
        return line ? planePointsText({line->p1(), line->p2()}, " ") : "none";
    };
    return {.editor = Editor::None, .syntax = "\"X,Y X,Y\"", .parse = parse, .format = format};
}

Parameter closerRow(const QString& key, const QString& label, const Binding& value, const QString& help,
                    bool isWork = false) {
    return {.key = key,
            .label = label,
            .value = value,
            .effect = Effect::View,
            .group = Group::Closer,
            .help = help,
            .isWork = isWork};
}

} // namespace

std::vector<Parameter> drawingRows() {
    return {
        {.key = "fixed",
         .label = "Fixed cells",
         .value = fixedMatrix(),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "A CSV matrix of fixed values, top row first. An empty cell is free."},
        {.key = "shapes",
         .label = "Shapes",
         .value = shapeList(),
         .effect = Effect::Reshape,
         .help = "What is drawn, as in \"fixed=1 line 0.2,0.5 0.8,0.5\". The flag may be repeated."},
        closerRow("probes", "Probes", probeList(),
                  "Points whose values are plotted. The flag may be repeated.", true),
        closerRow("profile", "Profile", profileLine(), "A line along which the field is plotted.", true),
        closerRow("arrows", "Flux arrows", onOff(&PlateSettings::arrows),
                  "Draw arrows of the heat flux, −k ∇u."),
        closerRow("outlines", "Outlines of shapes", onOff(&PlateSettings::outlines),
                  "Outline the fixed cells and all that is drawn."),
        closerRow("numbers", "Numbers in cells", onOff(&PlateSettings::numbers),
                  "Write each point's value into its cell, once the cells are large enough."),
        closerRow("highlight", "Show stencil",
                  choice(&PlateSettings::highlight,
                         {{"paused", Highlight::Paused}, {"on", Highlight::On}, {"off", Highlight::Off}}),
                  "When to mark the stencil on large cells: at the cursor, the first probe or the middle."),
        {.key = "against",
         .label = "Plot against",
         .value = choice(&PlateSettings::against,
                         {{"iterations", Abscissa::Iterations}, {"seconds", Abscissa::Seconds}}),
         .effect = Effect::View,
         .group = Group::Closer,
         .help = "What the curves of convergence and of the probes are plotted against, on a steady plate.",
         .matters = [](const Settings& settings) { return settings.as<PlateSettings>().duration == 0; }},
    };
}

} // namespace warpfield
