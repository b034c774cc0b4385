#include "app/commands.h"
#include "app/console.h"
#include "app/manual.h"
#include "engine/simulations/kernel/toolchain/children.h"
#include "engine/teaching/marking/marking.h"
#include "kernels/memory_watch.h"

#include <QHashFunctions>

#include <map>

namespace {

using namespace warpfield;

void dispatch(const QStringList& arguments) {
    const std::map<QString, void (*)(const QStringList&)> commands{
        {"run", runCommand},        {"bench", benchCommand}, {"lesson", lessonCommand},
        {"hand-in", handInCommand}, {"mark", markCommand},   {"list", listCommand},
        {"devices", devicesCommand}};

    if (arguments.contains("--help") || arguments.contains("-h") || arguments.value(0) == "help")
        print(manual(Markup::Plain));
    else if (arguments == QStringList("--man") || arguments == QStringList("--markdown"))
        print(manual(arguments.front() == "--man" ? Markup::Man : Markup::Markdown));
    else if (arguments.contains("--version"))
        print(QString("warpfield " WARPFIELD_VERSION "\n"));
    else if (const auto command = commands.find(arguments.value(0)); command != commands.end())
        command->second(arguments.mid(1));
    else
        windowCommand(arguments);
}

} // namespace

int main(int argc, char** argv) {
    // Given a seed, Qt 6.4 hashes short keys with AVX and leaves the upper halves of the registers in use. An
    // Intel processor then stalls at each change between SSE and AVX code, which makes a formula several
    // times as slow.
    QHashSeed::setDeterministicGlobalSeed();
    serveIfChild(argc, argv);
    return exitStatusOf([&] {
        serveIfMarker(argc, argv);
        const MemoryWatch watch(
            [](const std::string& sentence, double /*bytes*/) { note(QString::fromStdString(sentence)); });
        dispatch(QStringList(argv + 1, argv + argc));
    });
}
