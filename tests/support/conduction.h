// Plates, posed and read as a script would.
#pragma once

#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace warpfield::test {

/// A scene with flags, such as `--extent 1x2 --top "convection=5 ambient=20"`. Each --shapes adds one.
inline Settings withFlags(const QString& name, const QString& flags) {
    Settings settings = loadScene(name);
    const QStringList words = QProcess::splitCommand(flags);
    QStringList shapes;
    for (qsizetype index = 0; index + 1 < words.size(); index += 2)
        if (words[index] == "--shapes")
            shapes << words[index + 1];
        else
            setValue(settings, words[index].mid(2), words[index + 1]);
    if (!shapes.empty())
        setValue(settings, "shapes", shapes.join(';'));
    return settings;
}

inline Settings conductionWith(const QString& flags) {
    return withFlags("conduction", flags);
}

/// The scene `plate`, insulated all round, and solved by multigrid in double precision.
inline Settings closedPlate(const QString& changes, const QString& shapes = {}) {
    Settings settings = scene("plate", "top=insulated bottom=insulated left=insulated right=insulated "
                                       "solver=multigrid precision=double " +
                                           changes);
    setValue(settings, "shapes", shapes);
    return settings;
}

/// The number at a path such as "probes.0.value". NaN if there is none.
inline double numberAt(const QJsonObject& results, const QString& path) {
    QJsonValue value = results;
    for (const QString& key : path.split('.'))
        value = value.isArray() ? value[key.toInt()] : value[key];
    return value.toDouble(qQNaN());
}

} // namespace warpfield::test
