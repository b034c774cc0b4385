// The settings that pose a plate's problem: its size, its material, its edges and its time.
#include "engine/simulations/plate/parameter_rows.h"

#include "engine/core/plane_points.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/grid.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

enum class InTime { MayVary, Constant };

/// With `optional`, the word "none" stands for no formula.
Binding plateFormula(const Member<QString>& member, InTime inTime, bool optional = false) {
    return {Editor::Text,
            optional ? "F|none" : "F",
            {},
            [=](Settings& settings, const QString& text) {
                const QString typed = text.trimmed();
                if (optional && (typed.isEmpty() || typed.toLower() == "none"))
                    return member(settings).clear();
                if (formulaOnPlate(text).uses("t") && inTime == InTime::Constant)
                    refuse("it cannot vary in time");
                member(settings) = typed;
            },
            [=](const Settings& settings) { return member(settings); }};
}

Parameter edgeRow(const QString& key, const QString& label, const Member<EdgeCondition>& member) {
    return {.key = key,
            .label = label,
            .value = {
                .editor = Editor::Text,
                .syntax = "F|insulated|TERMS",
                .parse = [=](Settings& settings, const QString& text) { member(settings) = parseEdge(text); },
                .format = [=](const Settings& settings) { return edgeText(member(settings)); }},
            .effect = Effect::Reshape,
            .folded = true,
            .help =
                QString("The %1 edge: a formula for its temperature, insulated, or any of the terms flux=F, "
                        "convection=H and radiation=E with ambient=T.")
                    .arg(key)};
}

/// On a plate with an extent, "65x65" names the rows and "65" does not.
Binding plateSize() {
    Binding binding =
        planeSize(&PlateSettings::size, words("5 11 17 33 65 129 257 513 1025 2048 4096 8192 16384"));
    binding.parse = [parse = binding.parse](Settings& settings, const QString& text) {
        parse(settings, text);
        settings.as<PlateSettings>().sizeNamesRows = splitDimensions(text).size() == 2;
    };
    binding.format = [format = binding.format](const Settings& settings) {
        const auto& plate = settings.as<PlateSettings>();
        return plate.extent && plate.sizeNamesRows ? QString("%1x%2").arg(plate.size.x).arg(plate.size.y)
                                                   : format(settings);
    };
    return binding;
}

QString sizeMeaning(const Settings& settings, Processor /*processor*/) {
    if (!settings.as<PlateSettings>().extent)
        return {};
    const PlateGrid grid = gridOf(settings.as<PlateSettings>());
    const QString across = roundedText(1000 * grid.dx());
    const QString up = roundedText(1000 * grid.dy());
    return QString("%1 × %2 points, %3 mm apart")
        .arg(grid.nx)
        .arg(grid.ny)
        .arg(across == up ? across : across + " and " + up);
}

Binding plateExtent() {
    const auto parse = [](Settings& settings, const QString& text) {
        static const QRegularExpression unit(R"(\d\s*([cmµ]?m|in|ft)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
        std::optional<QSizeF>& extent = settings.as<PlateSettings>().extent;
        if (text.trimmed().isEmpty() || text.trimmed().toLower() == "none")
            return extent.reset();
        const QStringList sides = splitDimensions(text);
        if (sides.size() != 2 || text.contains(unit))
            refuse("give the width and the height in metres, without a unit, as in 0.6x0.025");
        constexpr double shortest = 1e-9;
        extent = QSizeF(parseNumber(sides[0], shortest, farthest), parseNumber(sides[1], shortest, farthest));
    };
    const auto format = [](const Settings& settings) {
        const std::optional<QSizeF>& extent = settings.as<PlateSettings>().extent;
        return extent ? lengthText(extent->width()) + 'x' + lengthText(extent->height()) : "none";
    };
    return {.editor = Editor::Text, .syntax = "WxH|none", .parse = parse, .format = format};
}

/// A plate's left edge is held at 0 unless its scene says otherwise, and an axis cannot be.
Binding plateGeometry() {
    Binding binding = choice(&PlateSettings::geometry, {{"plane", PlateGeometry::Plane},
                                                        {"axisymmetric", PlateGeometry::Axisymmetric}});
    binding.parse = [parse = binding.parse](Settings& settings, const QString& text) {
        parse(settings, text);
        auto& plate = settings.as<PlateSettings>();
        if (plate.geometry == PlateGeometry::Axisymmetric && plate.left == PlateSettings().left)
            plate.left = {};
    };
    return binding;
}

QString geometryObstacle(const Settings& settings, const QString& option) {
    const auto& plate = settings.as<PlateSettings>();
    const bool movesAway = plate.geometry == PlateGeometry::Plane && plate.left == PlateSettings().left;
    if (option != "axisymmetric" || plate.left.insulated() || movesAway)
        return {};
    return "the left edge is then the axis, which has no area, so it must be insulated. For the bore of a "
           "pipe, draw a fluid or a fixed rectangle along it";
}

Binding temperatureUnit() {
    Binding binding = choice(
        &PlateSettings::unit,
        {{"C", TemperatureUnit::Celsius}, {"K", TemperatureUnit::Kelvin}, {"none", TemperatureUnit::None}});
    binding.parse = [](Settings& settings, const QString& text) {
        const QString word = text.trimmed().toLower().remove(QChar(u'°'));
        const qsizetype index = QStringList{"none", "c", "k", "", "celsius", "kelvin"}.indexOf(word);
        if (index < 0 || word.isEmpty())
            refuse(QString("\"%1\" is not one of C, K, none").arg(text));
        settings.as<PlateSettings>().unit = static_cast<TemperatureUnit>(index % 3);
    };
    return binding;
}

/// Choosing a material writes its numbers into the two rows after it, so nothing hidden overrules them.
Binding plateMaterial() {
    const auto parse = [](Settings& settings, const QString& text) {
        if (const QString word = text.trimmed().toLower(); word == "custom" || word == "none")
            return;
        const Material& material = findMaterial(text);
        settings.as<PlateSettings>().conductivity = exactText(material.conductivity);
        settings.as<PlateSettings>().capacity = exactText(material.capacity());
    };
    const auto format = [](const Settings& settings) {
        const std::optional<Material> material = ownMaterial(settings.as<PlateSettings>());
        return QString(material ? material->name : "custom");
    };
    return {Editor::Choice, "NAME|custom", QStringList("custom") + materialNames(), parse, format};
}

Binding seconds(const Member<double>& member) {
    Binding binding = number(member, 0, 1e18, {});
    binding.editor = Editor::Text;
    binding.syntax = "S";
    return binding;
}

bool runsInTime(const Settings& settings) {
    return settings.as<PlateSettings>().duration > 0;
}

} // namespace

std::vector<Parameter> conditionRows() {
    return {
        {.key = "size",
         .label = "Mesh size",
         .value = plateSize(),
         .help = "Grid points along each side, edges included. With an extent, one number counts those along "
                 "the width, and the rows follow.",
         .meaning = sizeMeaning},
        {.key = "extent",
         .label = "Extent, m",
         .value = plateExtent(),
         .folded = true,
         .help =
             "The width and the height in metres, which all coordinates then are in. Without it the plate is "
             "1 wide."},
        {.key = "geometry",
         .label = "Geometry",
         .value = plateGeometry(),
         .folded = true,
         .help =
             "A section through a long body, or through a body of revolution whose axis is the left edge.",
         .obstacle = geometryObstacle},
        {.key = "unit",
         .label = "Temperatures in",
         .value = temperatureUnit(),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "The unit of all temperatures. Changing it converts no number. Radiation needs one."},
        {.key = "material",
         .label = "Material",
         .value = plateMaterial(),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "Sets the conductivity and the capacity from a table: " + materialNames().join(", ") + '.'},
        {.key = "conductivity",
         .label = "Conductivity",
         .value = plateFormula(&PlateSettings::conductivity, InTime::Constant),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "The thermal conductivity k, in W/(m·K), wherever no other material is drawn."},
        {.key = "capacity",
         .label = "Capacity",
         .value = plateFormula(&PlateSettings::capacity, InTime::Constant, true),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "Density times specific heat, ρc, in J/(m³·K), for a run in time. With none it is 1.",
         .matters = runsInTime},
        edgeRow("top", "Top edge", &PlateSettings::top),
        edgeRow("bottom", "Bottom edge", &PlateSettings::bottom),
        edgeRow("left", "Left edge", &PlateSettings::left),
        edgeRow("right", "Right edge", &PlateSettings::right),
        {.key = "source",
         .label = "Source",
         .value = plateFormula(&PlateSettings::source, InTime::MayVary),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "The heat made in a unit of volume, in W/m³: a steady plate solves −∇·(k ∇u) = source."},
        {.key = "duration",
         .label = "Duration, s",
         .value = seconds(&PlateSettings::duration),
         .folded = true,
         .help =
             "How many seconds to follow the plate for. Formulas may then use t. 0 finds the steady state."},
        {.key = "initial",
         .label = "Initial value",
         .value = plateFormula(&PlateSettings::initial, InTime::MayVary),
         .folded = true,
         .help = "The temperature at t = 0. For a steady plate it is only the first guess.",
         .matters =
             [](const Settings& settings) {
                 return runsInTime(settings) || settings.as<PlateSettings>().initial != "0";
             }},
        {.key = "exact",
         .label = "Exact solution",
         .value = plateFormula(&PlateSettings::exact, InTime::MayVary, true),
         .effect = Effect::Reshape,
         .folded = true,
         .help = "What the error is measured from, if it fits the edges. The laplace edges bring their own."},
    };
}

std::vector<Parameter> timeStepRows() {
    return {
        {.key = "scheme",
         .label = "Time scheme",
         .value = choice(&PlateSettings::scheme,
                         {{"implicit", TimeScheme::Implicit}, {"explicit", TimeScheme::Explicit}}),
         .group = Group::Method,
         .help = "TR-BDF2, which is of second order and takes any step; or Euler's method, which blows up "
                 "beyond its stability limit.",
         .matters = runsInTime},
        {.key = "time-step",
         .label = "Time step, s",
         .value = withZeroAs("auto", seconds(&PlateSettings::timeStep)),
         .group = Group::Method,
         .help = "The length of a step. auto takes it from an estimate of the error, or from the stability "
                 "limit.",
         .matters = runsInTime},
    };
}

} // namespace warpfield
