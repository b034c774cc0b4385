// Reads the arguments of a subcommand.
#pragma once

#include "app/flags.h"
#include "engine/teaching/assignment/lesson_task.h"
#include "ui/export/exports.h"

#include <QCommandLineParser>

namespace warpfield {

class CommandLine {
public:
    enum class Takes { OwnFlags, SettingsToo };

    /// Refuses an unknown flag, and more than `mostWords` plain words.
    CommandLine(const QStringList& arguments, const QList<QCommandLineOption>& flags, Takes takes,
                int mostWords);

    [[nodiscard]] QStringList words() const { return parser_.positionalArguments(); }
    [[nodiscard]] bool has(const QCommandLineOption& flag) const {
        return flagsGiven().contains(flag.names().front());
    }
    [[nodiscard]] QStringList values(const QCommandLineOption& flag) const {
        return has(flag) ? parser_.values(flag) : QStringList();
    }
    /// Empty if it is not there. Refuses several.
    [[nodiscard]] QString single(const QCommandLineOption& flag) const;

    /// The names of the flags that are there.
    [[nodiscard]] QStringList flagsGiven() const { return parser_.optionNames(); }
    /// `scene`, with the settings that the flags give.
    [[nodiscard]] Settings over(Settings scene) const;
    /// The same for the scene that the first word names, or that of the task. Without one, it asks for a
    /// scene to `verb`.
    [[nodiscard]] Settings scene(const QString& verb) const;
    /// Those of the task, and then those of flag::probe.
    [[nodiscard]] std::vector<Probe> probes() const;
    /// What flag::csvStyle, flag::pictureSize and flag::frames say, as far as the command takes them.
    [[nodiscard]] ExportOptions exportOptions() const;

    struct Assigned {
        QString title; ///< The assignment's.
        LessonTask task;
    };
    /// The task that flag::assignment and flag::part name, which has a scene.
    [[nodiscard]] std::optional<Assigned> assigned() const;

private:
    QCommandLineParser parser_;
};

/// Throws if there are warnings, and flag::strict has been given.
void failIfStrict(const CommandLine& line, std::span<const Warning> warnings);

} // namespace warpfield
