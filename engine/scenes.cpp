#include "engine/scenes.h"

#include "engine/parameters.h"

#include <QFile>

#include <toml++/toml.h>

namespace warpfield {
namespace {

toml::table readResource(const QString& name) {
    QFile file(":/scenes/" + name + ".toml");
    file.open(QIODevice::ReadOnly);
    return toml::parse(file.readAll().toStdString());
}

QString textOf(const toml::node& node) {
    return node.is_number() ? exactText(node.value_or(0.0)) : QString::fromStdString(node.value_or(std::string()));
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

    for (const auto& [key, node] : readResource(settings.scene)) {
        if (key == "title")
            settings.title = textOf(node);
        else if (key == "hint")
            settings.hint = textOf(node);
        else
            setValue(settings, QString::fromUtf8(key.data()), textOf(node));
    }
    return settings;
}

} // namespace warpfield
