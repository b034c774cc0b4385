// How the workshop's widgets read and change a scene that runs a user's kernel.
#pragma once

#include "engine/simulations/kernel/settings.h"
#include "engine/simulations/kernel/verdict.h"
#include "ui/settings_model.h"

namespace warpfield {

/// Null for another kind of scene, which the model may hold a moment before the widgets hear of it.
const KernelSettings* kernelOf(const Settings& settings);

/// With a line break at its end, by which a scene tells code from a file's name.
QString asCode(const QString& text);

/// The editor has an undo of its own, so this is no step of the window's history.
void setCode(SettingsModel& model, const QString& text);

/// Changes what is looked at. Looks that follow each other are one step of the history.
void inspect(SettingsModel& model, const std::function<void(KernelSettings&)>& edit);

} // namespace warpfield
