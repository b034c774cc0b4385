#include "ui/export_menu.h"

#include <QFileDialog>

namespace warpfield {

ExportMenu::ExportMenu(const SettingsModel& model, Engine& engine, QWidget* window)
    : QMenu(window), model_(model), engine_(engine) {
    addAction("Field as &picture…", Qt::CTRL | Qt::Key_E, this,
              [this] { ask("field", {"png"}, exportField); });
    addAction("Field as &data…", Qt::CTRL | Qt::Key_D, this,
              [this] { ask("field", fieldFormats(model_.settings().kind), exportField); });
    addAction("&History as CSV…", Qt::CTRL | Qt::Key_H, this,
              [this] { ask("history", {"csv"}, exportHistory); });
    window->addActions(actions());
}

void ExportMenu::ask(const QString& suggestion, const QStringList& formats, Writer write) {
    auto* dialog = new QFileDialog(parentWidget(), "Export the " + suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(formats.join(", ").toUpper() + " (*." + formats.join(" *.") + ')');
    dialog->setDefaultSuffix(formats.front());
    dialog->selectFile(model_.settings().scene + '-' + suggestion + '.' + formats.front());
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString& path) {
        emit started("Writing " + path + "…");
        engine_.submit([=](const Session& session) {
            OutputFile file(path, formats);
            write(session, file);
            return "Saved " + path;
        });
    });
    dialog->open();
}

} // namespace warpfield
