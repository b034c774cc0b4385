#include "tests/support/suite.h"

#include "kernels/cuda/gpu.h"
#include "kernels/error.h"

#include <QFile>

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
