#include "engine/simulations/kernel/toolchain/nvrtc.h"

#include "engine/core/text.h"
#include "kernels/simt/launch.h"

#include <QDir>
#include <QScopeGuard>
#include <QStandardPaths>

namespace warpfield {
namespace {

/// scripts/setup asks for the same. Another version might make other PTX, and so other counters.
constexpr auto nvrtcWheel = "nvidia-cuda-nvrtc==13.0.88";
constexpr auto folderInWheel = "/nvidia/cu13/lib/";

QString usersWheelFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/warpfield/nvrtc";
}

/// Each ends in a slash, but for the empty one, which leaves the search to the system.
QStringList nvrtcFolders() {
    if (const QString chosen = qEnvironmentVariable("WARPFIELD_NVRTC"); !chosen.isEmpty())
        return {QDir(chosen).absolutePath() + "/"};
    const QString programFolder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path();
    QStringList folders{programFolder + "/../nvrtc" + folderInWheel, usersWheelFolder() + folderInWheel, ""};
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
        if (qEnvironmentVariableIsSet(variable))
            folders << qEnvironmentVariable(variable) + "/lib64/";
    return folders << "/usr/local/cuda/lib64/";
}

} // namespace

Nvrtc::Nvrtc() {
    for (const char* file : {"libnvrtc.so.13", "libnvrtc.so.12"})
        for (const QString& folder : nvrtcFolders())
            if (load(folder + file))
                return;
    if (const QString chosen = qEnvironmentVariable("WARPFIELD_NVRTC"); !chosen.isEmpty())
        refuse(QString("WARPFIELD_NVRTC names the folder %1, but NVIDIA's compiler, libnvrtc.so.13, is not "
                       "there. Correct the variable, or unset it.")
                   .arg(chosen));
    refuse(QString("Kernels are compiled by NVIDIA's NVRTC, which is not installed. It needs no GPU and no "
                   "root. This command gets it (90 MB): python3 -m pip install --upgrade --target '%1' %2")
               .arg(usersWheelFolder().replace("'", R"('\'')"), nvrtcWheel));
}

bool Nvrtc::load(const QString& file) {
    library_.setFileName(file);
    if (!library_.load() || !call("nvrtcVersion", &major_, &minor_))
        return false;
    // NVRTC would load its other half later, by name alone, and not find it in a wheel's folder.
    const QString folder = file.left(file.lastIndexOf('/') + 1);
    return QLibrary(folder + QString("libnvrtc-builtins.so.%1.%2").arg(major_).arg(minor_)).load();
}

template <typename... Arguments>
bool Nvrtc::call(const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(library_.resolve(name));
    return function != nullptr && function(arguments...) == 0;
}

std::string Nvrtc::textOf(void* program, const std::string& getter) {
    std::size_t size = 0; // With the closing zero.
    if (!call((getter + "Size").c_str(), program, &size) || size == 0)
        return {};
    std::string text(size - 1, '\0');
    call(getter.c_str(), program, text.data());
    return text;
}

Nvrtc::Output Nvrtc::compile(Job job) {
    std::vector<const char*> headerNames;
    std::vector<const char*> headerTexts;
    for (const auto& [name, text] : job.headers) {
        headerNames.push_back(name.c_str());
        headerTexts.push_back(text.c_str());
    }
    void* program = nullptr;
    if (!call("nvrtcCreateProgram", &program, job.code.c_str(), simt::sourceName,
              static_cast<int>(headerNames.size()), headerTexts.data(), headerNames.data()))
        throw RunError("NVIDIA's compiler did not start.");
    const auto destroy = qScopeGuard([&] { call("nvrtcDestroyProgram", &program); });
    for (const std::string& name : job.names)
        call("nvrtcAddNameExpression", program, name.c_str());

    // Its cache would start the GPU's driver, and has no log with the registers in it.
    if (std::pair(major_, minor_) >= std::pair(12, 9))
        job.options.emplace_back("--no-cache");
    if (std::pair(major_, minor_) < std::pair(12, 8))
        std::erase(job.options, "--fdevice-syntax-only");
    std::vector<const char*> options(job.options.size());
    std::ranges::transform(job.options, options.begin(),
                           [](const std::string& text) { return text.c_str(); });

    Output output;
    output.succeeded = call("nvrtcCompileProgram", program, static_cast<int>(options.size()), options.data());
    output.log = QString::fromStdString(textOf(program, "nvrtcGetProgramLog"));
    if (!output.succeeded)
        return output;
    output.ptx = textOf(program, "nvrtcGetPTX");
    for (const std::string& name : job.names) {
        const char* symbol = "";
        call("nvrtcGetLoweredName", program, name.c_str(), &symbol);
        output.symbols.emplace_back(symbol);
    }
    return output;
}

} // namespace warpfield
