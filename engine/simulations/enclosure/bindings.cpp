#include "engine/simulations/enclosure/bindings.h"

#include "engine/core/formula.h"
#include "engine/simulations/enclosure/gas.h"
#include "engine/simulations/enclosure/wall_text.h"
#include "engine/simulations/enclosure/walls.h"

#include <QFileInfo>

namespace warpfield {
namespace {

const std::vector<std::pair<QString, rays::Shape>>& namedShapes() {
    using enum rays::Shape;
    static const std::vector<std::pair<QString, rays::Shape>> shapes{
        {"box", Box}, {"sphere", Sphere}, {"cylinder", Cylinder}, {"furnace", Furnace}};
    return shapes;
}

/// A built-in scene's title describes its shape, so a mesh file lends its own name for as long as it is used.
void retitle(Settings& settings, const QString& path) {
    auto& own = settings.as<RaySettings>();
    const bool lent = !own.mesh.isEmpty() && settings.title == QFileInfo(own.mesh).fileName();
    const bool builtIn = own.mesh.isEmpty() && !settings.scene.endsWith(".toml", Qt::CaseInsensitive);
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

/// Takes the mesh file at `path`, or the shape if that is empty. It may or may not have data of its own.
void changeGeometry(Settings& settings, const QString& path) {
    retitle(settings, path);
    auto& own = settings.as<RaySettings>();
    own.mesh = path;
    own.pathsFrom.reset();
    for (QString* property : {&own.absorption, &own.scattering, &own.temperature}) {
        GasSource source = GasSource::parse(*property);
        source.fromMesh = !own.mesh.isEmpty();
        if (!source.fromMesh && source.formula.isEmpty())
            source.formula = "0";
        *property = source.text();
    }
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

Binding gasProperty(const Member<QString>& member) {
    return {Editor::Text,
            "F|mesh",
            {},
            [member](Settings& settings, const QString& text) {
                const GasSource source = GasSource::parse(text);
                if (!source.fromMesh || !source.formula.isEmpty())
                    const Formula checked(source.formula);
                member(settings) = source.text();
            },
            [member](const Settings& settings) { return member(settings); }};
}

Binding perWall(const Member<PerWall>& member, const QString& symbol, double highest) {
    const auto parse = [=](Settings& settings, const QString& text) {
        member(settings) = withWallText(member(settings), text, highest);
    };
    const auto format = [member](const Settings& settings) { return wallText(member(settings)); };
    return {.editor = Editor::Text,
            .syntax = "[WALL=]" + symbol,
            .parse = parse,
            .format = format,
            .joinsRepeats = true};
}

Binding optionalWalls() {
    const auto parse = [](Settings& settings, const QString& text) {
        settings.as<RaySettings>().optionalWalls = parseWallNames(text);
    };
    const auto format = [](const Settings& settings) {
        const auto& own = settings.as<RaySettings>();
        QStringList names;
        for (const QString& name : wallsWithSettings(own))
            if (own.optionalWalls.contains(name))
                names << spelledWall(name);
        return names.join("; ");
    };
    return {.editor = Editor::None, .syntax = "WALL", .parse = parse, .format = format, .joinsRepeats = true};
}

} // namespace warpfield
