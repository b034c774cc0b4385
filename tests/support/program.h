// Runs the real program, with no display.
#pragma once

#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace warpfield::test {

struct Outcome {
    int status = -1;
    QString out;
    QString errors;

    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

/// `variables` are NAME=VALUE.
inline Outcome runProgram(const QString& arguments, const QString& folder = {},
                          const QStringList& variables = {}) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    for (const QString& variable : variables)
        environment.insert(variable.section('=', 0, 0), variable.section('=', 1));

    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(QCoreApplication::applicationDirPath() + "/warpfield", QProcess::splitCommand(arguments));
    const bool ended =
        process.waitForFinished(patienceMilliseconds()) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace warpfield::test

#define VERIFY_DONE(outcome) QVERIFY2((outcome).status == 0, qPrintable((outcome).errors))
