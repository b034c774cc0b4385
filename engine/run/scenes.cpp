#include "engine/run/scenes.h"

#include "engine/core/parameters.h"
#include "engine/formats/output_file.h"
#include "engine/formats/toml_file.h"
#include "engine/run/kinds.h"

#include <QDir>
#include <QRegularExpression>

namespace warpfield {
namespace {

QString builtInPath(const QString& name) {
    return ":/scenes/" + name + ".toml";
}

const SimulationType& typeOf(const TomlFile& file) {
    const toml::node* node = file.root().get("simulation");
    if (node == nullptr)
        return simulationTypes().front();
    if (const SimulationType* type = findType(file.text(*node).trimmed().toLower()))
        return *type;
    QStringList names;
    for (const SimulationType& type : simulationTypes())
        names << type.name;
    file.refuseAt(*node, QString("The simulation is one of %1.").arg(names.join(", ")));
}

struct BuiltInScene {
    QString name;
    int order = 0;
    const SimulationType* type = nullptr;
};

const std::vector<BuiltInScene>& builtInScenes() {
    static const std::vector<BuiltInScene> scenes = [] {
        std::vector<BuiltInScene> found;
        for (const QFileInfo& entry : QDir(":/scenes").entryInfoList()) {
            const TomlFile file(entry.filePath());
            found.push_back({entry.baseName(), file.root()["order"].value_or(0), &typeOf(file)});
        }
        std::ranges::sort(found, std::less<>(), [](const BuiltInScene& scene) {
            return std::tuple(scene.name != openingScene, scene.order, scene.name);
        });
        return found;
    }();
    return scenes;
}

/// The file of each built-in exercise, by its name.
const std::vector<std::pair<QString, QString>>& builtInExercises() {
    static const auto exercises = [] {
        std::vector<std::pair<QString, QString>> found;
        for (const QString& folder : QDir(":/exercises").entryList(QDir::Dirs, QDir::Name))
            found.emplace_back("exercise-" + folder.section('-', 1),
                               ":/exercises/" + folder + "/exercise.toml");
        return found;
    }();
    return exercises;
}

Settings readScene(const QString& path, const QString& name) {
    const TomlFile file(path);
    if (file.root().empty())
        refuse(QString("%1 holds no settings.").arg(path));
    Settings settings = typeOf(file).defaultSettings();
    settings.scene = name;
    file.apply(file.root(), settings, {"format", "title", "hint", "simulation", "order"});
    settings.title =
        file.root().contains("title") ? file.text(file.root(), "title") : QFileInfo(path).completeBaseName();
    settings.hint = file.text(file.root(), "hint");

    // Every launch mode gives the same answer, so a scene that was saved beside a GPU need not insist on one.
    const Parameter& launch = parameter(settings, "launch");
    if (launch.obstacle && !launch.obstacle(settings, launch.value.format(settings)).isEmpty())
        settings.launch = Settings().launch;
    return settings;
}

QString tomlValue(const Parameter& row, const Settings& settings) {
    static const QRegularExpression number(
        R"(^(0|-?[1-9]\d{0,15}|-?(0|[1-9]\d*)\.\d+|-?\d(\.\d+)?e[-+]\d\d)\z)");
    const QString text = row.value.format(settings);
    if (row.value.stored)
        return "'''\n" + row.value.stored(settings) + "'''";
    if (row.value.editor == Editor::File)
        return tomlString(QFileInfo(text).absoluteFilePath());
    if (row.value.editor == Editor::Switch)
        return text == "on" ? "true" : "false";
    if (row.value.joinsRepeats && text.contains(row.value.separator)) {
        QString list = "[\n";
        for (const QString& part : text.split(row.value.separator))
            list += "    " + tomlString(part.trimmed()) + ",\n";
        return list + ']';
    }
    return number.match(text).hasMatch() ? text : tomlLines(text);
}

bool belongsInFile(const Parameter& row, const Settings& settings) {
    if (row.saved)
        return row.saved(settings);
    return row.value.editor != Editor::File || !row.value.format(settings).isEmpty();
}

} // namespace

QStringList sceneNames() {
    QStringList names;
    for (const BuiltInScene& scene : builtInScenes())
        names << scene.name;
    for (const SimulationType& type : simulationTypes())
        if (std::ranges::count(builtInScenes(), &type, &BuiltInScene::type) == 0)
            names << type.name;
    return names;
}

std::vector<Exercise> exercises() {
    std::vector<Exercise> list;
    for (const auto& [name, path] : builtInExercises()) {
        const TomlFile file(path);
        list.push_back({name, file.text(file.root(), "title")});
    }
    return list;
}

bool isSceneFile(const QString& nameOrPath) {
    return nameOrPath.endsWith(".toml", Qt::CaseInsensitive);
}

Settings loadScene(const QString& nameOrPath) {
    if (isSceneFile(nameOrPath))
        return readScene(nameOrPath, QFileInfo(nameOrPath).fileName());
    const QString name = nameOrPath.toLower();
    QStringList exerciseNames;
    for (const auto& [exercise, path] : builtInExercises()) {
        if (exercise == name)
            return readScene(path, name);
        exerciseNames << exercise;
    }
    if (name.startsWith("exercise"))
        refuse(QString("There is no exercise \"%1\". Name one of %2.")
                   .arg(nameOrPath, exerciseNames.join(", ")));
    if (!sceneNames().contains(name))
        refuse(QString("There is no scene \"%1\". Name a .toml file, or one of %2.")
                   .arg(nameOrPath, sceneNames().join(", ")));
    return QFile::exists(builtInPath(name)) ? readScene(builtInPath(name), name)
                                            : findType(name)->defaultSettings();
}

void writeScene(const Settings& settings, QIODevice& file) {
    const auto write = [&](const QString& key, const QString& value) {
        file.write((key + " = " + value + '\n').toUtf8());
    };
    write("format", QString::number(tomlFormat));
    write("title", tomlString(settings.title));
    write("hint", tomlString(settings.hint));
    write("simulation", tomlString(settings.type->name));
    // Defaults are written too, so that a release with other defaults runs the same problem.
    std::map<Group, std::vector<const Parameter*>> groups;
    for (const Parameter& row : parameters(settings))
        if (belongsInFile(row, settings))
            groups[row.group].push_back(&row);
    for (const auto& [group, rows] : groups) {
        file.write("\n# " + groupName(group).toUtf8() + '\n');
        for (const Parameter* row : rows)
            write(row->key, tomlValue(*row, settings));
    }
}

void saveScene(const Settings& settings, const QString& path) {
    OutputFile file(path, {"toml"});
    writeScene(settings, file.device());
    file.commit();
}

} // namespace warpfield
