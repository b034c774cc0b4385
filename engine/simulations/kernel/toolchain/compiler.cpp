#include "engine/simulations/kernel/toolchain/compiler.h"

#include "engine/core/process/child_process.h"
#include "engine/core/text.h"
#include "engine/simulations/kernel/toolchain/compiler_child.h"
#include "engine/simulations/kernel/toolchain/messages.h"
#include "kernels/cuda/gpu.h"

#include <QCache>
#include <QRegularExpression>

#include <mutex>

namespace warpfield {
namespace {

constexpr ChildLimits compilerLimits{.seconds = 7, .bytes = 1 << 30};

/// A child waits between compilations, as a new one takes longer to start than a kernel to compile. Callers
/// that find it busy start another.
class CompilerPool {
public:
    QByteArray ask(const QByteArray& request, const Progress& progress) {
        std::unique_ptr<ChildProcess> child = take();
        QByteArray answer = child->ask(request, compilerLimits, "Compiling", progress);
        if (child->residentBytes() < compilerLimits.bytes / 4)
            keep(std::move(child));
        return answer;
    }

    std::unique_ptr<ChildProcess> take() {
        const std::scoped_lock lock(mutex_);
        return idle_ && idle_->alive() ? std::move(idle_) : std::make_unique<ChildProcess>(compilerRole);
    }

    void keep(std::unique_ptr<ChildProcess> child) {
        const std::scoped_lock lock(mutex_);
        idle_.swap(child);
    }

private:
    std::mutex mutex_;
    std::unique_ptr<ChildProcess> idle_;
};

CompilerPool& compilerPool() {
    static CompilerPool pool;
    return pool;
}

class CompilationCache {
public:
    using Entry = std::shared_ptr<const Compilation>;

    Entry find(const QByteArray& request) {
        const std::scoped_lock lock(mutex_);
        const Entry* found = entries_.object(request);
        return found ? *found : nullptr;
    }

    void insert(const QByteArray& request, const Entry& entry) {
        constexpr int leastCost = 64 << 10;
        const std::scoped_lock lock(mutex_);
        entries_.insert(request, new Entry(entry), leastCost + request.size() + std::ssize(entry->ptx));
    }

private:
    std::mutex mutex_;
    QCache<QByteArray, Entry> entries_{32 << 20}; // Bytes.
};

/// What is wrong with a source that is not worth compiling. Empty if nothing is.
QString objectionTo(const KernelSource& source) {
    static const QRegularExpression kernelName(R"(\A[\w:<>, *+-]{0,200}\z)");
    if (source.code.size() > mostSourceBytes || source.code.toUtf8().size() > mostSourceBytes)
        return QString("The file is too long: a kernel may have %1.").arg(bytesText(mostSourceBytes));
    if (source.code.count('\n') + (source.code.endsWith('\n') ? 0 : 1) > mostSourceLines)
        return QString("The file is too long: a kernel may have %1 lines.").arg(countText(mostSourceLines));
    if (source.code.contains(QChar::Null))
        return "The file is not plain text. Save it as UTF-8.";
    if (!source.entry.contains(kernelName))
        return "The entry must be the name of a kernel, such as transpose or reduce<256>.";
    return {};
}

QString whyCompilerEnded(ChildLost::Cause cause) {
    const QString advice =
        " Look for a template or a macro that expands without end, a huge array, or a long loop "
        "under #pragma unroll.";
    switch (cause) {
    case ChildLost::Cause::Time:
        return QString("The compiler was stopped after %1 seconds.").arg(compilerLimits.seconds) + advice;
    case ChildLost::Cause::Memory:
        return QString("The compiler was stopped when it had taken %1 of memory.")
                   .arg(bytesText(compilerLimits.bytes)) +
               advice;
    case ChildLost::Cause::Crash: break;
    }
    return "The compiler crashed on this file." + advice;
}

std::shared_ptr<const Compilation> failedCompilation(const QString& reason) {
    return std::make_shared<Compilation>(Compilation{.diagnostics = {{.text = reason}}});
}

} // namespace

QString compilerObstacle() {
    static std::atomic<bool> found = false; // A failure is not kept, as the user may mend it meanwhile.
    try {
        if (!found)
            compilerPool().ask({}, {});
        found = true;
        return {};
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

std::shared_ptr<const Compilation> compileKernel(const KernelSource& source, const Progress& progress) {
    if (const QString objection = objectionTo(source); !objection.isEmpty())
        return failedCompilation(objection);
    static CompilationCache cache;
    const QByteArray request = message::pack(source);
    if (auto known = cache.find(request))
        return known;
    try {
        auto [compilation] = message::unpack<Compilation>(compilerPool().ask(request, progress));
        auto shared = std::make_shared<const Compilation>(std::move(compilation));
        cache.insert(request, shared);
        return shared;
    } catch (const ChildLost& lost) {
        // Not kept, as a busy machine may be the cause.
        return failedCompilation(whyCompilerEnded(lost.cause));
    }
}

lab::KernelResources resourcesOn(const Card& card, KernelSource source, const Progress& progress) {
    source.capability = card.capability;
    const auto compilation = compileKernel(source, progress);
    if (!compilation->succeeded())
        refuse(QString("The kernel does not compile for the %1: %2")
                   .arg(card.name.c_str(), compilation->diagnostics.front().text));
    return compilation->kernel().resources;
}

void warmUpCompiler() {
    compilerPool().keep(compilerPool().take());
}

int capabilityForGpu() {
    return cuda::availability().usable() ? std::min(usualCapability, cuda::card().capability)
                                         : usualCapability;
}

} // namespace warpfield
