#include "app/command_line.h"
#include "app/commands.h"
#include "kernels/error.h"

#include <map>
#include <new>

namespace {

using namespace warpfield;

void dispatch(const QStringList& arguments) {
    const std::map<QString, void (*)(const QStringList&)> commands{{"run", runCommand},
                                                                   {"bench", benchCommand},
                                                                   {"lesson", lessonCommand},
                                                                   {"list", listCommand},
                                                                   {"devices", devicesCommand}};

    if (arguments.contains("--help") || arguments.contains("-h") || arguments.value(0) == "help")
        helpCommand();
    else if (arguments.contains("--version"))
        print(QString("warpfield " WARPFIELD_VERSION "\n"));
    else if (const auto command = commands.find(arguments.value(0)); command != commands.end())
        command->second(arguments.mid(1));
    else
        windowCommand(arguments);
}

int fail(const QString& reason, int status) {
    note("warpfield: " + reason);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setApplicationVersion(WARPFIELD_VERSION);
    try {
        dispatch(QStringList(argv + 1, argv + argc));
        return 0;
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("Main memory ran out. Choose a smaller size.", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
