// NVIDIA's run-time compiler. Its licence does not allow us to ship or link it, so it is looked for and
// loaded when it is needed. Only the compiler's child process does that.
#pragma once

#include <QLibrary>
#include <QStringList>

#include <map>
#include <string>
#include <vector>

namespace warpfield {

class Nvrtc {
public:
    struct Job {
        std::string code;
        std::map<std::string, std::string> headers; ///< By name.
        std::vector<std::string> options;
        std::vector<std::string> names; ///< Of kernels, as C++ writes them. Templates are instantiated.
    };

    struct Output {
        bool succeeded = false;
        QString log;
        std::string ptx;
        std::vector<std::string> symbols; ///< For each of the job's names, if it succeeded.
    };

    /// Throws InputError with the command that gets the library, if there is none.
    Nvrtc();

    Output compile(Job job);

private:
    bool load(const QString& file);
    /// Calls the library's function `name`, whose parameters must have exactly these types.
    template <typename... Arguments>
    bool call(const char* name, Arguments... arguments);
    std::string textOf(void* program, const std::string& getter);

    QLibrary library_;
    int major_ = 0;
    int minor_ = 0;
};

} // namespace warpfield
