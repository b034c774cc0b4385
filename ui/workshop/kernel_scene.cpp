#include "ui/workshop/kernel_scene.h"

namespace warpfield {

const KernelSettings* kernelOf(const Settings& settings) {
    return std::any_cast<KernelSettings>(&settings.own);
}

QString asCode(const QString& text) {
    return text.endsWith('\n') ? text : text + '\n';
}

void setCode(SettingsModel& model, const QString& text) {
    if (kernelOf(model.settings()) != nullptr)
        model.amend(
            [code = asCode(text)](Settings& settings) { settings.as<KernelSettings>().code.text = code; });
}

void inspect(SettingsModel& model, const std::function<void(KernelSettings&)>& edit) {
    if (kernelOf(model.settings()) == nullptr)
        return;
    Settings edited = model.settings();
    edit(edited.as<KernelSettings>());
    if (effectOfChange(model.settings(), edited) != Effect::None)
        model.change("view", edited);
}

} // namespace warpfield
