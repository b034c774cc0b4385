#include "engine/scenes.h"

#include "engine/parameters.h"

#include <QFile>

#include <toml++/toml.h>

namespace warpfield {
namespace {

/// In the order of Kind.
const QStringList kindNames{"relaxation", "rays", "tiny-kernels", "three-steps", "nested-struct"};

toml::table readResource(const QString& name) {
    QFile file(":/scenes/" + name + ".toml");
    file.open(QIODevice::ReadOnly);
    return toml::parse(file.readAll().toStdString());
}

QString textOf(const toml::node& node) {
    return node.is_number() ? exactText(node.value_or(0.0))
                            : QString::fromStdString(node.value_or(std::string()));
}

} // namespace

QStringList sceneNames() {
    const toml::table index = readResource("index");
    QStringList names;
    for (const toml::node& name : *index["scenes"].as_array())
        names << textOf(name);
    return names;
}

Settings loadScene(const QString& name) {
    Settings settings;
    settings.scene = name.toLower();
    if (!sceneNames().contains(settings.scene))
        refuse(QString("There is no scene \"%1\". The scenes are %2.").arg(name, sceneNames().join(", ")));

    const toml::table file = readResource(settings.scene);
    settings.kind = static_cast<Kind>(kindNames.indexOf(textOf(*file.get("simulation"))));
    settings.title = textOf(*file.get("title"));
    settings.hint = textOf(*file.get("hint"));
    // In the table's order, since one setting may undo another: a new shape forgets the old walls.
    for (const Parameter& row : parameters())
        if (const toml::node* value = file.get(row.key.toStdString());
            value != nullptr && row.appliesTo(settings.kind))
            setValue(settings, row.key, textOf(*value));
    return settings;
}

} // namespace warpfield
