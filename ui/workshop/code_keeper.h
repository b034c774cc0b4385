// Keeps a kernel's code where it belongs: in its own .cu file, or with the progress of its exercise. Code
// that has neither is saved as a part of its scene.
//
// A file that is changed elsewhere is read again. If the code has been edited here too, neither side is
// overwritten until the user has chosen.
#pragma once

#include "ui/files/document.h"

#include <QFileSystemWatcher>

namespace warpfield {

class CodeKeeper final : public QObject {
    Q_OBJECT

public:
    CodeKeeper(SettingsModel& model, Document& document);

    /// Of the .cu file, if there is one.
    [[nodiscard]] const QString& path() const { return home_.path; }
    [[nodiscard]] bool hasHome() const { return !home_.path.isEmpty() || !home_.exercise.isEmpty(); }
    [[nodiscard]] bool hasUnsavedEdits() const;
    [[nodiscard]] bool inConflict() const { return home_.rival.has_value(); }

    /// The user has changed the code.
    void take(const QString& text);
    /// These return false, and say why, if they cannot.
    bool save();
    bool saveAs(const QString& path);
    /// The two ways out of a conflict.
    void loadTheirs();
    void keepMine();

signals:
    void stateChanged();
    void said(const QString& message);
    void failed(const QString& message);

private:
    struct Home {
        QString path{};
        QString exercise{};
        bool namedByScene = false; ///< The scene's file names `path`, and has no copy of the code to keep up.
        QString kept{};            ///< The code as it was last read or written.
        std::optional<QString> rival{}; ///< What another program has put into the file since.
    };

    void begin();
    void moveTo(Home home);
    void lookAtFile();
    void noteKept(const QString& code);
    bool keepWithExercise();
    [[nodiscard]] QString code() const;

    SettingsModel& model_;
    Document& document_;
    Home home_;
    Home before_; ///< For the case that the engine refuses the scene just opened.
    std::optional<QFileSystemWatcher> watcher_;
    QTimer quiet_; ///< An editor may write a file in several steps.
};

} // namespace warpfield
