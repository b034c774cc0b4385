#include "engine/simulations/kernel/toolchain/diagnostics.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/toolchain/standard_headers.h"
#include "engine/simulations/kernel/toolchain/symbols.h"

#include <QRegularExpression>

#include <algorithm>

namespace warpfield {
namespace {

constexpr std::size_t mostDiagnostics = 50;
constexpr int mostDiagnosticLength = 600;

bool isCompileError(const Diagnostic& diagnostic) {
    return diagnostic.severity == Diagnostic::Severity::Error;
}

/// A message is a heading, perhaps more lines of text, the line of source with a caret under it, and notes.
std::vector<Diagnostic> frontEndMessages(const QString& log, const KernelSource& source) {
    static const QRegularExpression message(
        R"(^(?:(\S.*?)\((\d+)\)|At end of source): (?:catastrophic |internal )?([Ee]rror|[Ww]arning)(?: #\S+)?: )"
        R"((.*(?:\n {12}\S.*(?!.|\n\s*\^))*)(?:\n  .*\n  ([ \t]*)\^)?((?:\n.*: note .*|\n[ \t].*)*))",
        QRegularExpression::MultilineOption);
    static const QRegularExpression usedAt(R"(at line (\d+)(?: of kernel\.cu)?\s*$)",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression nextLine(R"(([^:])\n)");
    const int lastLine = source.code.left(source.code.size() - 1).count('\n') + 1;

    std::vector<Diagnostic> found;
    for (const QRegularExpressionMatch& match : message.globalMatch(log)) {
        Diagnostic diagnostic{.text = match.captured(4).replace(nextLine, "\\1; ").simplified()};
        if (match.captured(3).toLower() == "warning")
            diagnostic.severity = Diagnostic::Severity::Warning;
        if (!match.hasCaptured(1)) {
            diagnostic.line = lastLine;
            diagnostic.text += " before the end of the file";
        } else if (match.captured(1) == "__nv_name_map") {
            diagnostic.text = QString("The entry %1 is no kernel of this file.").arg(source.entry);
        } else if (match.captured(1) == preludeName) {
            diagnostic.line = usedAt.match(match.captured(6)).captured(1).toInt();
        } else {
            diagnostic.line = std::min(match.captured(2).toInt(), lastLine);
            diagnostic.column = match.hasCaptured(5) ? match.capturedLength(5) + 1 : 0;
        }
        if (!diagnostic.text.startsWith("incompatible redefinition") ||
            !diagnostic.text.contains(preludeName))
            found.push_back(diagnostic);
    }
    return found;
}

/// The assembler knows no lines of the source. It finds what a GPU has no room for.
std::vector<Diagnostic> backEndErrors(const QString& log) {
    static const QRegularExpression message(R"(^(?:ptxas .*?(?:error|fatal) *|(?:nvrtc: )?[Ee]rror): (.*))",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression tooMuch(
        R"(uses too much (\w+ )?(shared|constant|local) .*?0x(\w+) bytes, 0x(\w+))");
    static const QRegularExpression unresolved("Unresolved extern function '(.*)'");

    std::vector<Diagnostic> found;
    for (const QRegularExpressionMatch& match : message.globalMatch(log)) {
        QString text = match.captured(1);
        if (const auto sizes = tooMuch.match(text); sizes.hasMatch())
            text = QString("The code declares %1 bytes of %2 memory, but a GPU allows only %3. Make the "
                           "arrays smaller.")
                       .arg(countText(sizes.captured(3).toLongLong(nullptr, 16)), sizes.captured(2),
                            countText(sizes.captured(4).toLongLong(nullptr, 16)));
        else if (const auto function = unresolved.match(text); function.hasMatch())
            text = QString("The function %1 is called, but this file does not define it.")
                       .arg(plainNameOf(function.captured(1).toStdString()));
        if (!text.contains("aborted due to errors"))
            found.push_back({.text = text});
    }
    return found;
}

QString adviceOnHostFunction(const SourceOutline::Function& function) {
    const QString lines = function.firstLine == function.lastLine
                              ? QString("line %1").arg(function.firstLine)
                              : QString("lines %1 to %2").arg(function.firstLine).arg(function.lastLine);
    if (function.servesHost)
        return QString("Leave out %1, %2. It is host code, and Warpfield itself makes the arrays and "
                       "launches the kernel.")
            .arg(function.name, lines);
    return QString("%1 is a host function. Mark it __global__ if it is the kernel, or __device__ if the "
                   "kernel calls it. Otherwise leave out %2.")
        .arg(function.name, lines);
}

/// One message for each host function takes the place of all that the compiler says about its body.
std::vector<Diagnostic> withHostFunctionsExplained(std::vector<Diagnostic> diagnostics,
                                                   const SourceOutline& outline) {
    std::vector<Diagnostic> explained;
    std::vector<SourceOutline::Function> hostFunctions;
    for (Diagnostic& diagnostic : diagnostics) {
        const auto holdsIt = [&](const SourceOutline::Function& function) {
            return function.firstLine <= diagnostic.line && diagnostic.line <= function.lastLine;
        };
        if (std::ranges::any_of(hostFunctions, holdsIt))
            continue;
        if (diagnostic.text.startsWith("A function") && diagnostic.text.contains("not allowed in JIT mode")) {
            diagnostic.text = "This is a host function. Mark it __device__, or leave it out.";
            if (const auto function = outline.functionAt(diagnostic.line, diagnostic.column)) {
                diagnostic.text = adviceOnHostFunction(*function);
                hostFunctions.push_back(*function);
            }
        }
        explained.push_back(diagnostic);
    }
    return explained;
}

QString inPlainWords(const Diagnostic& diagnostic, const QString& line) {
    const QString& text = diagnostic.text;
    static const QRegularExpression include(R"re(^(?:could not|cannot) open source file "(.*)")re");
    static const QRegularExpression runtimeCall(R"re(^identifier "(cuda[A-Z]\w*)" is undefined)re");
    if (const auto header = include.match(text); header.hasMatch())
        return whyNotIncluded(header.captured(1));
    if (const auto call = runtimeCall.match(text); call.hasMatch())
        return QString("Leave out %1. It is for host code, and Warpfield itself makes the arrays and "
                       "launches the kernel.")
            .arg(call.captured(1));
    static const QRegularExpression maskless(
        R"re(^identifier "(__shfl\w{0,5}|__any|__all|__ballot)" is undefined)re");
    if (const auto call = maskless.match(text); call.hasMatch())
        return QString("CUDA no longer has %1. Write %1_sync, with the mask of the lanes first: 0xffffffff "
                       "for all.")
            .arg(call.captured(1));
    if (text.contains("annotation on lambda"))
        return "Leave out the __device__ of this lambda. In a kernel it needs none.";
    if (text == "unrecognized preprocessing directive" && line.contains("embed"))
        return whyNotIncluded("A file");
    if (text == R"(expected a ";")" && diagnostic.column > 0 &&
        line.left(diagnostic.column - 1).trimmed().isEmpty())
        return text + " at the end of the statement before this line";
    if (text.contains("host variables are not allowed"))
        return "This is a host variable, which a kernel cannot reach. Mark it const, __constant__ or "
               "__device__, or leave it out.";
    if (text.contains("device-side kernel launch"))
        return "One kernel cannot launch another here. Leave out the launch with <<< >>>.";
    if (text.contains("excessive recursion at instantiation"))
        return "This template never finishes: each instance needs another. Give it a case that ends the "
               "recursion.";
    return text.size() > mostDiagnosticLength ? text.left(mostDiagnosticLength) + "…" : text;
}

} // namespace

std::vector<Diagnostic> diagnosticsIn(const QString& log, const KernelSource& source,
                                      const SourceOutline& outline) {
    std::vector<Diagnostic> all = frontEndMessages(log, source);
    std::ranges::move(backEndErrors(log), std::back_inserter(all));
    std::stable_partition(all.begin(), all.end(), isCompileError);

    const QStringList lines = source.code.split('\n');
    std::vector<Diagnostic> kept;
    for (Diagnostic& diagnostic : withHostFunctionsExplained(std::move(all), outline)) {
        diagnostic.text = inPlainWords(diagnostic, lines.value(diagnostic.line - 1));
        const auto repeats = [&](const Diagnostic& other) {
            return other.line == diagnostic.line && other.text == diagnostic.text;
        };
        if (kept.size() < mostDiagnostics && std::ranges::none_of(kept, repeats))
            kept.push_back(diagnostic);
    }
    return kept;
}

} // namespace warpfield
