#include "app/command_line.h"
#include "app/commands.h"
#include "app/outputs.h"
#include "engine/parameters.h"

namespace warpfield {
namespace {

constexpr auto usage =
    R"(Warpfield solves problems of heat conduction and radiation live, on the GPU or the CPU.

Usage:
  warpfield [SCENE] [--KEY VALUE]...      Open the window
  warpfield run SCENE [--KEY VALUE]...    Run without a window
  warpfield bench [NAME]...               Measure speed: relax, sizes, drawn, solve, launch, blocks,
                                          rays, sampling, window
  warpfield bench record                  Print the GPU timings that the lab shows where there is no GPU
  warpfield lesson NAME|FILE [--check]    Open a lesson, or play it without a window and test its claims
  warpfield list                          Name the scenes and the lessons
  warpfield devices                       Describe the CPU and the GPUs
  warpfield --help | --version

SCENE is a built-in name or a .toml file. A lesson also takes --device, --threads, --theme and --opengl.
Exit status: 0 done, 1 failed while running, 2 bad input.
)";

QString entry(const QString& name, const QString& syntax, const QString& help) {
    return QString("  --%1 %2").arg(name, syntax).trimmed().prepend("  ") + "\n      " + help + '\n';
}

QString settingsSection(const QString& heading, std::optional<Kind> only) {
    QString text = '\n' + heading + ":\n";
    for (const Parameter& parameter : parameters())
        if (parameter.only == only)
            text += entry(parameter.key, parameter.value.syntax, parameter.help);
    return text;
}

} // namespace

void helpCommand() {
    QString text = usage + settingsSection("Settings of every scene", {}) +
                   settingsSection("Settings of a plate", Kind::Relaxation) +
                   settingsSection("Settings of a ray scene", Kind::Rays) +
                   settingsSection("Settings of tiny-kernels", Kind::TinyKernels) +
                   settingsSection("Settings of three-steps", Kind::ThreeSteps) +
                   settingsSection("Settings of nested-struct", Kind::NestedStruct) + "\nOutput:\n";
    for (const QCommandLineOption& option :
         QList{flag::json, flag::probe} + Outputs::flags() +
             QList{flag::sweep, flag::plot, flag::plotOf, flag::csv, flag::check, flag::present})
        text += entry(option.names().front(), option.valueName(), option.description());
    print(text);
}

} // namespace warpfield
