// The scene on show as a piece of work: where it is saved, and whether anything of it could be lost.
#pragma once

#include "engine/run/autosave.h"
#include "ui/settings_model.h"

#include <QTimer>

namespace warpfield {

class Document final : public QObject {
    Q_OBJECT

public:
    /// `path` is the file that the model's settings came from, if any.
    Document(SettingsModel& model, const QString& path);

    /// Empty until the scene has a file.
    [[nodiscard]] const QString& path() const { return state_.path; }
    /// Trying out the sliders of a built-in scene is no work to ask about; drawing is, and so is changing a
    /// file.
    [[nodiscard]] bool hasUnsavedWork() const { return hasUnsavedWork(model_.settings()); }

    /// Returns false, and says why, if it cannot.
    bool saveAs(const QString& path);
    /// A part of the work has been saved somewhere else. `edit` puts that part into the settings as saved.
    void noteKept(const std::function<void(Settings&)>& edit);
    /// Such a part has been changed since.
    void noteUnkept();
    /// Goes on with work that was left over.
    void restore(const Autosave::Leftover& leftover);

    /// The newest first.
    static QStringList recentFiles();

signals:
    void stateChanged();
    /// Its file now holds all of it, also the parts that were kept somewhere else.
    void written();
    void leftoversChanged();
    void said(const QString& message);
    void failed(const QString& message);

private:
    struct State {
        QString path;
        std::optional<Settings> saved; ///< As opened, or as last saved. None for restored work.
        bool authored = false;
        bool partUnkept = false;
    };

    [[nodiscard]] bool differsFromSaved(const Settings& settings) const;
    [[nodiscard]] bool hasUnsavedWork(const Settings& settings) const;
    void begin(const Settings& left, const QString& path);
    void goBack();
    void autosave();
    bool attempt(const std::function<void()>& action);

    SettingsModel& model_;
    State state_;
    State before_;     ///< For the case that the engine refuses the scene just opened.
    QString putAside_; ///< The work of that earlier scene.
    Autosave autosave_;
    QTimer autosaveDue_;
};

} // namespace warpfield
