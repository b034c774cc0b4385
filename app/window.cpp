#include "app/command_line.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/screen.h"
#include "engine/core/devices.h"
#include "engine/run/scenes.h"
#include "ui/main_window.h"
#include "ui/workshop/exercise_progress.h"

namespace warpfield {

void windowCommand(const QStringList& arguments) {
    if (arguments.empty() && !hasDisplay()) {
        note("There is no display, so this runs the laplace scene without a window.");
        return runCommand({"laplace"});
    }
    const CommandLine line(arguments, {}, CommandLine::Takes::SettingsToo, 1);
    const QString scene = line.words().value(0, openingScene);
    const Settings settings = line.over(resumed(loadScene(scene)));

    const auto qt = startQt(Screen::Needed);
    MainWindow window(settings, isSceneFile(scene) ? scene : QString());
    note(fallbackNotice(settings.device));
    window.greet();
    window.show();
    QCoreApplication::exec();
}

} // namespace warpfield
