// For the tests that interrupt the real program while it runs.
#pragma once

#include <QCoreApplication>
#include <QProcess>

#include <csignal>

namespace warpfield::test {

/// With no GPU in sight, so that the program's line about that says when its run begins.
inline void startOnCpu(QProcess& program, const QString& arguments) {
    program.start(
        "env", QStringList{"CUDA_VISIBLE_DEVICES=-1", QCoreApplication::applicationDirPath() + "/warpfield"} +
                   QProcess::splitCommand(arguments));
    program.setReadChannel(QProcess::StandardError);
}

inline void interrupt(const QProcess& program) {
    kill(static_cast<pid_t>(program.processId()), SIGINT);
}

} // namespace warpfield::test
