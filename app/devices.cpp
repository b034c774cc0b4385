#include "engine/core/devices.h"

#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"

namespace warpfield {

void devicesCommand(const QStringList& arguments) {
    const CommandLine line(arguments, {flag::json}, CommandLine::Takes::OwnFlags, 0);
    if (line.has(flag::json))
        print(devicesJson());
    else
        print(devicesText());
}

} // namespace warpfield
