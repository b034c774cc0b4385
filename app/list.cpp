#include "app/command_line.h"
#include "app/commands.h"
#include "engine/scenes.h"

#include <QJsonArray>

namespace warpfield {

void listCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json}, CommandLine::Takes::OwnFlags, 0);
    if (line.has(flag::json))
        return print(
            QJsonObject{{"scenes", QJsonArray::fromStringList(sceneNames())}, {"lessons", QJsonArray()}});
    for (const QString& name : sceneNames())
        print(name.leftJustified(16) + loadScene(name).title + '\n');
}

} // namespace warpfield
