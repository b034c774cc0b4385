// warpfield-tests [SUITE [Qt Test arguments]]
//
// Exit status: 0 passed, 1 failed, 77 skipped every test. Without SUITE it runs them all, and counts them.
#include "engine/simulations/kernel/toolchain/children.h"
#include "kernels/cuda/gpu.h"
#include "tests/support/sanitizers.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <iostream>

namespace warpfield::test {
namespace {

/// The exit status of a suite. tests/CMakeLists.txt tells CTest the one for a skip.
enum class SuiteStatus { Passed = 0, Failed = 1, Skipped = 77 };

/// Qt Test counts a suite's set-up and clean-up as tests that passed, so its totals cannot tell whether any
/// test ran. Its log in the Test Anything Protocol can: it has a line "ok N - name()" for each.
SuiteStatus statusWithoutFailures(const QString& name, const QString& tapLog) {
    static const QRegularExpression result(R"(^ok \d+ - (\w+)\(.*$)", QRegularExpression::MultilineOption);
    bool skipped = false;
    for (const QRegularExpressionMatch& line : result.globalMatch(tapLog)) {
        if (line.captured().contains(" # SKIP"))
            skipped = true;
        else if (line.captured(1) != "initTestCase" && line.captured(1) != "cleanupTestCase")
            return SuiteStatus::Passed;
    }
    if (!skipped)
        qCritical("%s ran no test, and skipped none.", qPrintable(name));
    return skipped ? SuiteStatus::Skipped : SuiteStatus::Failed;
}

bool lacksRequiredGpu() {
    if (qEnvironmentVariableIntValue("WARPFIELD_REQUIRE_GPU") == 0 || hasGpu())
        return false;
    qCritical("WARPFIELD_REQUIRE_GPU is set, but %s.", cuda::availability().obstacle.c_str());
    return true;
}

SuiteStatus runSuite(const QString& name, QStringList arguments) {
    if (!suites().contains(name)) {
        qCritical("There is no suite %s.", qPrintable(name));
        return SuiteStatus::Failed;
    }
    const QTemporaryDir folder;
    const QString log = folder.filePath("log.tap");
    if (!arguments.contains("-o"))
        arguments << "-o"
                  << "-,txt";
    arguments << "-o" << log + ",tap";
    const int failures = QTest::qExec(suites().at(name)().get(), arguments);
    checkForLeaks();
    return failures == 0 ? statusWithoutFailures(name, contentsOf(log)) : SuiteStatus::Failed;
}

/// Each suite gets a process of its own. Qt Test never forgets a skip in initTestCase, and would pass over
/// every later suite in silence. And what a suite registers or breaks stays with it.
SuiteStatus runEverySuite() {
    int passed = 0;
    int skipped = 0;
    QStringList failed;
    for (const auto& [name, make] : suites()) {
        const int status = QProcess::execute(QCoreApplication::applicationFilePath(), {name});
        if (status == static_cast<int>(SuiteStatus::Passed))
            ++passed;
        else if (status == static_cast<int>(SuiteStatus::Skipped))
            ++skipped;
        else
            failed << name;
    }
    if (!failed.empty())
        std::cout << "Failed: " << failed.join(", ").toStdString() << '\n';
    std::cout << passed << " passed, " << failed.size() << " failed, " << skipped << " skipped\n";
    return failed.empty() && passed > 0 ? SuiteStatus::Passed : SuiteStatus::Failed;
}

} // namespace
} // namespace warpfield::test

int main(int argc, char** argv) {
    warpfield::serveIfChild(argc, argv);
    using namespace warpfield::test;
    // Recent files and autosaves go here, also those of the programs that tests start.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, QFile::encodeName(home.path()));
    writeFile(home.filePath("user-dirs.dirs"),
              "XDG_DOCUMENTS_DIR=\"" + QFile::encodeName(home.path()) + "\"\n");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    if (arguments.size() == 1)
        return static_cast<int>(lacksRequiredGpu() ? SuiteStatus::Failed : runEverySuite());
    const QString name = arguments.takeAt(1);
    // The GPU is described only once, so the suite comes first: it may want another description.
    const SuiteStatus status = runSuite(name, arguments);
    return static_cast<int>(lacksRequiredGpu() ? SuiteStatus::Failed : status);
}
