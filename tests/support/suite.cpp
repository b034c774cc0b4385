// warpfield-tests [SUITE [Qt Test arguments]]
#include "tests/support/suite.h"

#include "kernels/cuda/gpu.h"
#include "kernels/error.h"
#include "tests/support/sanitizers.h"

#include <QApplication>
#include <QFile>
#include <QTemporaryDir>

namespace warpfield::test {

std::map<QString, SuiteMaker>& suites() {
    static std::map<QString, SuiteMaker> all;
    return all;
}

bool hasGpu() {
    return cuda::availability().usable();
}

std::vector<Processor> processors() {
    return hasGpu() ? std::vector{Processor::Cpu, Processor::Cuda} : std::vector{Processor::Cpu};
}

const char* nameOf(Processor processor) {
    return processor == Processor::Cuda ? "cuda" : "cpu";
}

QString refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString writeFile(const QString& path, const QByteArray& contents) {
    QFile file(path);
    file.open(QIODevice::WriteOnly);
    file.write(contents);
    return path;
}

} // namespace warpfield::test

int main(int argc, char** argv) {
    using namespace warpfield::test;
    // Recent files and autosaves go here, also those of the programs that tests start.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, QFile::encodeName(home.path()));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    if (qEnvironmentVariableIntValue("WARPFIELD_REQUIRE_GPU") != 0 && !hasGpu()) {
        qCritical("WARPFIELD_REQUIRE_GPU is set, but %s.", warpfield::cuda::availability().obstacle.c_str());
        return 1;
    }

    QStringList arguments = QApplication::arguments();
    const QString chosen = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!chosen.isEmpty() && !suites().contains(chosen)) {
        qCritical("There is no suite %s.", qPrintable(chosen));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, make] : suites())
        if (chosen.isEmpty() || name == chosen)
            failures += QTest::qExec(make().get(), arguments);
    checkForLeaks();
    return failures == 0 ? 0 : 1;
}
