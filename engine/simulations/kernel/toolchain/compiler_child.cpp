#include "engine/simulations/kernel/toolchain/compiler_child.h"

#include "engine/core/process/child_process.h"
#include "engine/core/text.h"
#include "engine/simulations/kernel/toolchain/diagnostics.h"
#include "engine/simulations/kernel/toolchain/messages.h"
#include "engine/simulations/kernel/toolchain/ptx_text.h"
#include "engine/simulations/kernel/toolchain/standard_headers.h"
#include "engine/simulations/kernel/toolchain/symbols.h"
#include "engine/simulations/kernel/toolchain/type_probe.h"
#include "kernels/simt/ptx/mangling.h"

#include <QRegularExpression>

#include <sys/resource.h>

#include <climits>

namespace warpfield {
namespace {

constexpr auto tellResources = "--ptxas-options=--verbose";

/// A process that may open no file can include none, however the source spells it. And the name of the
/// working folder would get into the PTX, which must be ASCII.
void confineCompiler() {
    const rlimit thoseOpenNow{childSharedFile + 1, childSharedFile + 1};
    if (chdir("/") != 0 || setrlimit(RLIMIT_NOFILE, &thoseOpenNow) != 0)
        failSystemCall("confining the compiler");
}

Nvrtc::Job jobFor(const KernelSource& source) {
    // A real architecture gives the same PTX as its virtual one, and the assembler's count of registers too.
    // C++20 frowns on arithmetic with volatile, which warnings 3010 to 3012 say and CUDA's textbooks do.
    Nvrtc::Job job{.code = source.code.toStdString(),
                   .headers = standardHeaders(),
                   .options = {"--gpu-architecture=sm_" + std::to_string(source.capability), "--std=c++20",
                               "--generate-line-info", tellResources, "--no-source-include",
                               std::string("--pre-include=") + preludeName,
                               "--diag-suppress=3010,3011,3012"}};
    // NVRTC takes a lambda with an auto parameter for host code. This option would also hide real host code.
    static const QRegularExpression genericLambda(R"(\]\s*\([^()]*\bauto\b)");
    if (source.code.contains(genericLambda))
        job.options.emplace_back("--device-as-default-execution-space");
    return job;
}

lab::KernelResources resourcesIn(const QString& log, const QString& symbol) {
    const QString part =
        log.section("Compiling entry function '" + symbol + "'", 1).section("Compiling entry", 0, 0);
    const auto number = [&](const char* pattern) {
        return static_cast<int>(
            std::min<qint64>(QRegularExpression(pattern).match(part).captured(1).toLongLong(), INT_MAX));
    };
    return {.registers = number(R"(Used (\d+) registers)"),
            .sharedBytes = number(R"((\d+) bytes smem)"),
            .localBytes =
                std::max(number(R"((\d+) bytes stack frame)"), number(R"((\d+) bytes cumulative stack)"))};
}

std::vector<CompiledKernel> kernelsIn(const Nvrtc::Output& output) {
    std::vector<CompiledKernel> kernels;
    for (const std::string& symbol : kernelSymbolsIn(QString::fromStdString(output.ptx)))
        kernels.push_back(
            {plainNameOf(symbol), symbol, parametersOf(symbol), resourcesIn(output.log, symbol.c_str())});
    return kernels;
}

/// Throws InputError unless exactly one kernel answers to `entry`. `symbols` has the compiler's own answer,
/// if it was asked.
int chooseKernel(const std::vector<CompiledKernel>& kernels, const QString& entry,
                 const std::vector<std::string>& symbols) {
    QStringList names;
    std::vector<int> exact;
    std::vector<int> loose;
    for (int number = 0; const CompiledKernel& kernel : kernels) {
        names << kernel.name;
        if (symbols.empty() ? kernel.name == entry
                            : kernel.symbol == symbols.front() && kernel.name.contains('<'))
            exact.push_back(number);
        if (entry.isEmpty() || bareNameOf(kernel.name) == entry)
            loose.push_back(number);
        ++number;
    }
    const std::vector<int>& fitting = exact.empty() ? loose : exact;
    if (fitting.size() == 1)
        return fitting.front();
    if (kernels.empty())
        refuse(
            "This file has no kernel. A kernel is a function marked __global__. If it is a template, name an "
            "instance of it as the entry, such as reduce<256>.");
    if (fitting.empty())
        refuse(QString("This file has no kernel called %1. It has %2.").arg(entry, names.join(", ")));
    refuse(QString("This file has several kernels: %1. %2")
               .arg(names.join(", "),
                    exact.empty() ? "Name one of them as the entry." : "Give each a name of its own."));
}

void completeParameters(CompiledKernel& kernel, Nvrtc& nvrtc, const Nvrtc::Job& job,
                        const SourceOutline& outline) {
    if (!simt::ptx::isMangled(kernel.symbol)) {
        const auto parameters = probeParameters(nvrtc, job, kernel.symbol);
        if (!parameters)
            refuse(QString("Leave out the extern \"C\" of %1, or take it out of its namespace.")
                       .arg(kernel.name));
        kernel.parameters = *parameters;
    }
    const auto definition = outline.kernelNamed(bareNameOf(kernel.name));
    if (definition && definition->parameterNames.size() == std::ssize(kernel.parameters))
        for (int number = 0; KernelParameter & parameter : kernel.parameters)
            parameter.name = definition->parameterNames.at(number++);
}

Compilation compileLiterally(Nvrtc& nvrtc, const KernelSource& source, Nvrtc::Job job) {
    job.options.front() = "--gpu-architecture=compute_" + std::to_string(source.capability);
    std::ranges::replace(job.options, std::string("--generate-line-info"), std::string("--device-debug"));
    return {.ptx = nvrtc.compile(job).ptx};
}

Compilation compileSource(Nvrtc& nvrtc, const KernelSource& source) {
    Nvrtc::Job job = jobFor(source);
    if (source.entry.contains('<'))
        job.names = {source.entry.toStdString()};
    if (!source.optimised)
        return compileLiterally(nvrtc, source, job);
    Nvrtc::Output output = nvrtc.compile(job);
    if (!output.succeeded && output.log.contains("ptxas info")) { // That has taken the place of its errors.
        std::erase(job.options, tellResources);
        output = nvrtc.compile(job);
    }
    const SourceOutline outline(source.code);

    Compilation compilation{.diagnostics = diagnosticsIn(output.log, source, outline),
                            .kernels = kernelsIn(output)};
    std::vector<Diagnostic>& diagnostics = compilation.diagnostics;
    if (!diagnostics.empty() && diagnostics.front().severity == Diagnostic::Severity::Error &&
        !output.succeeded)
        return compilation;
    try {
        if (!output.succeeded)
            refuse("The compiler gave up: " + output.log.simplified().left(500));
        compilation.chosen = chooseKernel(compilation.kernels, source.entry, output.symbols);
        if (const int bytes = compilation.kernel().resources.localBytes; bytes > simt::mostLocalBytes)
            refuse(QString("Each thread has %1 of local arrays, but a GPU allows only %2. Make them smaller.")
                       .arg(bytesText(bytes), bytesText(simt::mostLocalBytes)));
        for (CompiledKernel& kernel : compilation.kernels)
            completeParameters(kernel, nvrtc, job, outline);
        compilation.shapes =
            probeShapes(nvrtc, job, outline, outline.kernelNamed(bareNameOf(compilation.kernel().name)));
        compilation.ptx = withoutFolders(QString::fromStdString(output.ptx)).toStdString();
    } catch (const InputError& error) {
        diagnostics.insert(diagnostics.begin(), {.text = error.what()});
    }
    return compilation;
}

} // namespace

void serveCompiler() {
    std::optional<Nvrtc> nvrtc;
    const auto start = [&] {
        nvrtc.emplace();
        confineCompiler();
    };
    try {
        start();
    } catch (const InputError&) { // It comes again with the first request, and then reaches the parent.
    }
    serveParent([&](const QByteArray& request) {
        if (!nvrtc)
            start();
        if (request.isEmpty())
            return QByteArray();
        const auto [source] = message::unpack<KernelSource>(request);
        return message::pack(compileSource(*nvrtc, source));
    });
}

} // namespace warpfield
