// Asks where to save, and has the engine write the file, so that the window stays alive meanwhile.
#pragma once

#include "engine/engine.h"
#include "ui/exports.h"
#include "ui/settings_model.h"

#include <QMenu>

namespace warpfield {

class ExportMenu final : public QMenu {
    Q_OBJECT

public:
    ExportMenu(const SettingsModel& model, Engine& engine, QWidget* window);

signals:
    void started(const QString& message);

private:
    using Writer = void (*)(const Session&, OutputFile&);
    void ask(const QString& suggestion, const QStringList& formats, Writer write);

    const SettingsModel& model_;
    Engine& engine_;
};

} // namespace warpfield
