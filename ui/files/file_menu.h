// Opening and saving, undo and redo, and the dialogs that they need.
#pragma once

#include "ui/files/document.h"

#include <QMenu>

class QFileDialog;

namespace warpfield {

class CodeKeeper;

class FileMenu final : public QMenu {
public:
    FileMenu(SettingsModel& model, Document& document, CodeKeeper& code, QWidget* window);

    /// A scene, a matrix of fixed cells, a mesh or a kernel's code, by its extension.
    void openFile(const QString& path);
    void showGallery();
    /// If there is unsaved work it asks about that, returns false, and closes the window once it may.
    bool mayClose();

private:
    using Then = std::function<void()>;

    QAction* addEntry(const QString& text, const QKeySequence& keys, const Then& action);
    QFileDialog* makeDialog(const QString& title, const QString& filter);
    void askWhetherMeshOrData(const QString& path);
    void askForFile(const QString& key);
    void save(const Then& then);
    void saveAs(const Then& then);
    void saveCodeAs();
    void listRecentFiles(QMenu& menu);

    SettingsModel& model_;
    Document& document_;
    CodeKeeper& code_;
    bool discarded_ = false;
};

} // namespace warpfield
