// All tests are in one program. Each class is a suite, named as in its WARPFIELD_SUITE line.
#pragma once

#include "kernels/execution.h"

#include <QTest>

#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace warpfield::test {

using SuiteMaker = std::function<std::unique_ptr<QObject>()>;
std::map<QString, SuiteMaker>& suites();

/// The CPU, and the GPU if there is one. With WARPFIELD_REQUIRE_GPU=1 the program fails if there is none.
std::vector<Processor> processors();
bool hasGpu();
const char* nameOf(Processor processor);

/// The message with which `action` is refused as bad input. Empty if it is not.
QString refusalOf(const std::function<void()>& action);

/// How long to wait for anything. It is generous: tests check what happens, never how fast. The sanitizers'
/// presets make it longer.
inline int patienceMilliseconds() {
    return std::max(qEnvironmentVariableIntValue("QTEST_FUNCTION_TIMEOUT") / 2, 120'000);
}

QByteArray contentsOf(const QString& path);
/// Returns `path`.
QString writeFile(const QString& path, const QByteArray& contents);

} // namespace warpfield::test

#define WARPFIELD_SUITE(Class)                                                                               \
    static const bool registered##Class =                                                                    \
        warpfield::test::suites().emplace(#Class, [] { return std::make_unique<Class>(); }).second;

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                 \
             qPrintable(QString("%1 is not within %2 of %3")                                                 \
                            .arg(double(actual), 0, 'g', 12)                                                 \
                            .arg(double(tolerance))                                                          \
                            .arg(double(expected), 0, 'g', 12)))
