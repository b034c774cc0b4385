// The lab's tabs. Each is private to the file of its name.
#pragma once

#include "ui/frame_source.h"
#include "ui/lab/measurement_bar.h"
#include "ui/settings_model.h"

namespace warpfield {

class ExportMenu;
class FieldView;

QWidget* makeRaceTab(SettingsModel& model, ExportMenu& exports, MeasurementBar& measurements);
QWidget* makeBlocksTab(SettingsModel& model, const FrameSource& frames, FieldView& field, StatusBar& status,
                       ExportMenu& exports, MeasurementBar& measurements);
QWidget* makeStudiesTab(SettingsModel& model, StatusBar& status, ExportMenu& exports,
                        MeasurementBar& measurements);
QWidget* makeTimelineTab(const SettingsModel& model, MeasurementBar& measurements);
QWidget* makeMistakesTab(SettingsModel& model, const FrameSource& frames);
QWidget* makeCodeTab(const FrameSource& frames);

} // namespace warpfield
