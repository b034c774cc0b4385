#include "app/screen.h"

#include "engine/core/text.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QScopeGuard>

namespace warpfield {

bool hasDisplay() {
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

std::unique_ptr<QCoreApplication> startQt(Screen screen) {
    if (QCoreApplication::instance() != nullptr)
        return nullptr;
    if (screen == Screen::None)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    else if (!hasDisplay())
        refuse("There is no display for a window. warpfield run SCENE needs none.");
    // Qt would warn that XDG_RUNTIME_DIR is unset, as it is under ssh and in containers. We do not use it.
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        QLoggingCategory::setFilterRules("default.warning=false");
    const auto restore = qScopeGuard([] { QLoggingCategory::setFilterRules({}); });
    // Qt keeps pointers to these, and gets none of our flags.
    static std::string name = "warpfield";
    static char* program = name.data();
    static int count = 1;
    return std::make_unique<QApplication>(count, &program);
}

} // namespace warpfield
