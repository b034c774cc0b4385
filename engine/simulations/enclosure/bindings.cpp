#include "engine/simulations/enclosure/bindings.h"

#include "engine/core/formula.h"
#include "engine/simulations/enclosure/mesh/wall_condition.h"
#include "engine/simulations/enclosure/wall_text.h"
#include "engine/simulations/enclosure/walls.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpfield {
namespace {

const std::vector<std::pair<QString, rays::Shape>>& namedShapes() {
    using enum rays::Shape;
    static const std::vector<std::pair<QString, rays::Shape>> shapes{{"box", Box},
                                                                     {"sphere", Sphere},
                                                                     {"cylinder", Cylinder},
                                                                     {"furnace", Furnace},
                                                                     {"combustor", Combustor}};
    return shapes;
}

bool isShapeOfBuiltInScene(const Settings& settings) {
    return settings.as<RaySettings>().mesh.isEmpty() &&
           !settings.scene.endsWith(".toml", Qt::CaseInsensitive);
}

/// A built-in scene's title describes its shape, so a mesh file lends its own name for as long as it is used.
void retitle(Settings& settings, const QString& path) {
    auto& own = settings.as<RaySettings>();
    const bool lent = !own.mesh.isEmpty() && settings.title == QFileInfo(own.mesh).fileName();
    const bool builtIn = isShapeOfBuiltInScene(settings);
    if (builtIn)
        own.titleOfShape = settings.title;
    if (!lent && !builtIn)
        return;
    if (!path.isEmpty())
        settings.title = QFileInfo(path).fileName();
    else
        settings.title =
            own.titleOfShape.isEmpty() ? QFileInfo(settings.scene).completeBaseName() : own.titleOfShape;
}

/// Lets the arrays of a new file take the place of the formulas that were set before it.
void offerArrays(RaySettings& own) {
    Assignments& absorption = own.gas == GasKind::Grey ? own.absorption : own.absorptionIfGrey;
    Assignments& temperature = own.temperature.usual == "none" ? own.temperatureIfGiven : own.temperature;
    for (Assignments* property : {&absorption, &own.scattering, &temperature}) {
        ValueSource source = ValueSource::parse(property->usual);
        source.fromMesh = !own.mesh.isEmpty() || !own.data.isEmpty();
        if (!source.fromMesh && source.formula.isEmpty())
            source.formula = "0";
        property->usual = source.text();
    }
}

/// Takes the mesh file at `path`, or the shape if that is empty. It may or may not have data of its own.
void changeGeometry(Settings& settings, const QString& path) {
    retitle(settings, path);
    auto& own = settings.as<RaySettings>();
    if (isShapeOfBuiltInScene(settings))
        own.profile.reset(); // It lay in that shape.
    own.mesh = path;
    own.pathsFrom.reset();
    offerArrays(own);
}

Binding assignments(const Member<Assignments>& member, const QString& syntax, const ValueRules& rules) {
    const auto parse = [=](Settings& settings, const QString& text) {
        member(settings) = withAssignmentsText(member(settings), text, rules);
    };
    const auto format = [member](const Settings& settings) { return assignmentsText(member(settings)); };
    return {.editor = Editor::Text, .syntax = syntax, .parse = parse, .format = format, .joinsRepeats = true};
}

std::pair<QString, QString> nextWallCondition(NameScanner& scanner) {
    std::optional<QString> name = scanner.quoted('=');
    QString condition = scanner.upToSemicolon().trimmed();
    const QString example = "as in \"window=x>0.5 and z=1\"";
    if (!name) {
        static const QRegularExpression start("^([^=<>]+)=(?!=)");
        const QRegularExpressionMatch match = start.match(condition);
        if (!match.hasMatch())
            refuse(QString("\"%1\" needs a name before its condition, %2").arg(condition, example));
        name = match.captured(1).trimmed();
        condition = condition.mid(match.capturedLength()).trimmed();
    }
    if (const std::optional<rays::Point> point = patchPoint(condition))
        return {*name, "patch=" + pointText(*point)};
    const Formula formula(condition, wallVariables());
    if (std::ranges::none_of(wallVariables(),
                             [&](const QString& at) { return formula.uses(qPrintable(at)); }))
        refuse(QString("the wall %1 needs a condition in x, y and z, %2").arg(spelledWall(*name), example));
    return {*name, condition};
}

} // namespace

QString shapeName(rays::Shape shape) {
    return std::ranges::find(namedShapes(), shape, &std::pair<QString, rays::Shape>::second)->first;
}

Binding shapeChoice() {
    const Binding builtIn = choice(&RaySettings::shape, namedShapes());
    Binding binding = builtIn;
    binding.format = [builtIn](const Settings& settings) {
        return settings.as<RaySettings>().mesh.isEmpty() ? builtIn.format(settings) : "from file";
    };
    binding.parse = [builtIn, format = binding.format](Settings& settings, const QString& text) {
        if (text.trimmed().toLower() != format(settings)) {
            builtIn.parse(settings, text);
            changeGeometry(settings, {});
        }
        settings.as<RaySettings>().optionalWalls = wallsWithSettings(settings.as<RaySettings>());
    };
    return binding;
}

Binding meshFile() {
    return {
        .editor = Editor::File,
        .syntax = "FILE",
        .parse =
            [](Settings& settings, const QString& path) {
                if (settings.as<RaySettings>().mesh != path)
                    changeGeometry(settings, path);
                settings.as<RaySettings>().optionalWalls = wallsWithSettings(settings.as<RaySettings>());
            },
        .format = [](const Settings& settings) { return settings.as<RaySettings>().mesh; },
        .relocate = [](Settings& settings, const QString& path) { settings.as<RaySettings>().mesh = path; }};
}

Binding extent() {
    return {Editor::Text,
            "LXxLYxLZ",
            {},
            [](Settings& settings, const QString& text) {
                const QStringList sides = threeSides(text);
                const auto side = [&](int axis) { return parseNumber(sides[axis], 1e-9, 1e12); };
                settings.as<RaySettings>().extent = {side(0), side(1), side(2)};
            },
            [](const Settings& settings) {
                const auto [x, y, z] = settings.as<RaySettings>().extent;
                return exactText(x) + 'x' + exactText(y) + 'x' + exactText(z);
            }};
}

Binding dataFile() {
    return {
        .editor = Editor::File,
        .syntax = "FILE",
        .parse =
            [](Settings& settings, const QString& path) {
                auto& own = settings.as<RaySettings>();
                if (std::exchange(own.data, path) != path)
                    offerArrays(own);
            },
        .format = [](const Settings& settings) { return settings.as<RaySettings>().data; },
        .relocate = [](Settings& settings, const QString& path) { settings.as<RaySettings>().data = path; }};
}

Binding gasChoice() {
    Binding binding =
        choice(&RaySettings::gas,
               {{"grey", GasKind::Grey}, {"smith", GasKind::Smith}, {"bordbar", GasKind::Bordbar}});
    binding.parse = [choose = binding.parse](Settings& settings, const QString& text) {
        const bool wasGrey = settings.as<RaySettings>().gas == GasKind::Grey;
        choose(settings, text.trimmed().toLower() == "gray" ? "grey" : text);
        auto& own = settings.as<RaySettings>();
        if (wasGrey && own.gas != GasKind::Grey)
            own.absorptionIfGrey = std::exchange(own.absorption, {"0"});
        if (!wasGrey && own.gas == GasKind::Grey)
            own.absorption = own.absorptionIfGrey;
    };
    return binding;
}

Binding equilibriumSwitch() {
    Binding binding = presence(&RaySettings::equilibrium);
    binding.parse = [choose = binding.parse](Settings& settings, const QString& text) {
        const bool wasOn = settings.as<RaySettings>().equilibrium;
        choose(settings, text);
        auto& own = settings.as<RaySettings>();
        const bool hasTemperature = own.temperature.usual != "none";
        if (!wasOn && own.equilibrium && hasTemperature)
            own.temperatureIfGiven = std::exchange(own.temperature, {"none"});
        if (wasOn && !own.equilibrium && !hasTemperature)
            own.temperature = own.temperatureIfGiven;
    };
    return binding;
}

Binding gasProperty(const Member<Assignments>& member, const ValueRules& rules) {
    Binding binding =
        assignments(member, rules.takesMesh ? "[VOLUME=]F|array=NAME|mesh" : "[VOLUME=]F|array=NAME", rules);
    binding.isField = true;
    return binding;
}

Binding wallProperty(const Member<Assignments>& member, const QString& symbol, const ValueRules& rules) {
    return assignments(member, "[WALL=]" + symbol, rules);
}

Binding nameList(const Member<QStringList>& member, const QString& symbol) {
    const auto parse = [member](Settings& settings, const QString& text) {
        member(settings) = parseWallNames(text);
        member(settings).removeDuplicates();
    };
    const auto format = [member](const Settings& settings) { return wallNamesText(member(settings)); };
    return {.editor = Editor::Text, .syntax = symbol, .parse = parse, .format = format, .joinsRepeats = true};
}

Binding wallConditions() {
    const auto parse = [](Settings& settings, const QString& text) {
        auto& conditions = settings.as<RaySettings>().wallConditions;
        conditions.clear();
        for (NameScanner scanner(text); scanner.hasPart();)
            conditions.push_back(nextWallCondition(scanner));
    };
    const auto format = [](const Settings& settings) {
        QStringList parts;
        for (const auto& [name, condition] : settings.as<RaySettings>().wallConditions) {
            const bool compares = spelledWall(name) == name && (name.contains('<') || name.contains('>'));
            parts << (compares ? '"' + name + '"' : spelledWall(name)) + '=' + condition;
        }
        return parts.join("; ");
    };
    return {.editor = Editor::Text,
            .syntax = "NAME=CONDITION",
            .parse = parse,
            .format = format,
            .joinsRepeats = true};
}

Binding profileLine() {
    const auto parse = [](Settings& settings, const QString& text) {
        auto& line = settings.as<RaySettings>().profile;
        static const QRegularExpression aroundComma(R"(\s*,\s*)");
        const QStringList ends = text.simplified().replace(aroundComma, ",").split(' ', Qt::SkipEmptyParts);
        if (ends.empty() || ends == QStringList("none"))
            return line.reset();
        const auto end = [&](int index) { return pointInSpace(ends[index]); };
        if (ends.size() != 2 || end(0) == end(1))
            refuse("a profile has two different ends, as in \"0.5,0.5,0 0.5,0.5,1\"");
        line = {end(0), end(1)};
    };
    const auto format = [](const Settings& settings) {
        const auto& line = settings.as<RaySettings>().profile;
        return line ? pointText(line->front()) + ' ' + pointText(line->back()) : "none";
    };
    return {.editor = Editor::Text, .syntax = "\"X,Y,Z X,Y,Z\"", .parse = parse, .format = format};
}

Binding optionalWalls() {
    const auto parse = [](Settings& settings, const QString& text) {
        settings.as<RaySettings>().optionalWalls = parseWallNames(text);
    };
    const auto format = [](const Settings& settings) {
        const auto& own = settings.as<RaySettings>();
        QStringList names = wallsWithSettings(own);
        names.removeIf([&](const QString& name) { return !own.optionalWalls.contains(name); });
        return wallNamesText(names);
    };
    return {.editor = Editor::None, .syntax = "WALL", .parse = parse, .format = format, .joinsRepeats = true};
}

} // namespace warpfield
