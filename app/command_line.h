// What the subcommands share: reading flags, starting Qt, and printing.
#pragma once

#include "engine/settings.h"

#include <QCommandLineParser>
#include <QJsonObject>

#include <memory>

namespace warpfield {

class CommandLine {
public:
    enum class Takes { OwnFlags, SettingsToo };

    /// Refuses an unknown flag, and more than `mostWords` plain words.
    CommandLine(const QStringList& arguments, const QList<QCommandLineOption>& flags, Takes takes,
                int mostWords);

    [[nodiscard]] QStringList words() const { return parser_.positionalArguments(); }
    [[nodiscard]] bool has(const QCommandLineOption& flag) const { return parser_.isSet(flag); }
    [[nodiscard]] QStringList values(const QCommandLineOption& flag) const { return parser_.values(flag); }

    /// `scene`, with the settings that the flags give.
    [[nodiscard]] Settings over(Settings scene) const;

private:
    QCommandLineParser parser_;
};

namespace flag {
inline const QCommandLineOption json("json", "Print one JSON object in place of the table.");
inline const QCommandLineOption probe("probe", "Report the value at a point. May be repeated.", "X,Y[,Z]");
inline const QCommandLineOption
    field("field", "Write the field: .csv, .png, and .npy for a plate or .vtu for rays. May be repeated.",
          "FILE");
inline const QCommandLineOption history("history", "Write the convergence history: .csv.", "FILE");
inline const QCommandLineOption csv("csv", "Write the results of bench: .csv.", "FILE");
} // namespace flag

bool hasDisplay();

enum class Screen { Needed, None };
/// Without a screen Qt still draws text into pictures.
std::unique_ptr<QCoreApplication> startQt(Screen screen);

/// To standard output.
void print(const QString& text);
void print(const QJsonObject& object);
/// One line to standard error, if it is not empty.
void note(const QString& line);

} // namespace warpfield
