// Ties a setting to its text. Flags, scene files and controls all go through that text.
#pragma once

#include "engine/core/settings.h"
#include "engine/core/text.h"

#include <QStringList>

#include <functional>
#include <utility>
#include <vector>

namespace warpfield {

/// A member of Settings, or of a kind's own settings.
template <typename T>
class Member {
public:
    Member(T Settings::*member) : reach_([member](Settings& settings) -> T& { return settings.*member; }) {}
    template <typename Own>
    Member(T Own::*member)
        : reach_([member](Settings& settings) -> T& { return settings.as<Own>().*member; }) {}

    T& operator()(Settings& settings) const { return reach_(settings); }
    const T& operator()(const Settings& settings) const { return reach_(const_cast<Settings&>(settings)); }

private:
    std::function<T&(Settings&)> reach_;
};

enum class Editor { Choice, Slider, Switch, Text, File, None };

struct Binding {
    Editor editor = Editor::Choice;
    QString syntax;      ///< What follows the flag in the help. Empty for a flag that takes no value.
    QStringList options; ///< All the choices, or the stops of a slider.
    std::function<void(Settings&, const QString&)> parse;
    std::function<QString(const Settings&)> format;
    /// For a slider: a number that grows from each stop to the next.
    std::function<double(const Settings&)> magnitude{};
    bool joinsRepeats = false; ///< Repeated flags are one value, with `separator` between its parts.
    QChar separator = ';';
    /// Though it joins repeats, it is mostly one formula, so a study may put semicolons between its values.
    bool isField = false;
    /// The value is a text, which may be given by the name of its file; see isFileName.
    bool readsFile = false;
    /// What a scene file holds, where `format` gives only a summary.
    std::function<QString(const Settings&)> stored{};
    /// For a file that a scene only names: points at a copy of it, and changes nothing else.
    std::function<void(Settings&, const QString& path)> relocate{};
    /// What `parse` is given for several lines that stand in a scene file.
    std::function<QString(const QString&)> embedded{};
};

template <typename T>
Binding choice(const Member<T>& member, const std::vector<std::pair<QString, T>>& named) {
    QStringList names;
    for (const auto& option : named)
        names << option.first;
    return {Editor::Choice, names.join('|'), names,
            [=](Settings& settings, const QString& text) {
                const qsizetype index = names.indexOf(text.trimmed().toLower());
                if (index < 0)
                    refuse(QString("\"%1\" is not one of %2").arg(text, names.join(", ")));
                member(settings) = named[index].second;
            },
            [=](const Settings& settings) {
                return std::ranges::find(named, member(settings), &std::pair<QString, T>::second)->first;
            }};
}

template <typename T, typename Part>
Binding choice(T Part::*pointer, const std::vector<std::pair<QString, T>>& named) {
    return choice(Member<T>(pointer), named);
}

template <typename T, typename Part>
Binding whole(T Part::*pointer, qint64 lowest, qint64 highest, const QStringList& stops) {
    const Member<T> member(pointer);
    return {Editor::Slider,
            "N",
            stops,
            [=](Settings& settings, const QString& text) {
                member(settings) = static_cast<T>(parseWhole(text, lowest, highest));
            },
            [=](const Settings& settings) { return QString::number(member(settings)); },
            [=](const Settings& settings) { return static_cast<double>(member(settings)); }};
}

Binding number(const Member<double>& member, double lowest, double highest, const QStringList& stops);
Binding onOff(const Member<bool>& member);
/// On if the flag is there.
Binding presence(const Member<bool>& member);
/// Spells the value 0, which stands for no limit, as `word`.
Binding withZeroAs(const QString& word, Binding binding);

/// For a setting that the window has no use for.
inline Binding withoutEditor(Binding binding) {
    binding.editor = Editor::None;
    return binding;
}

Binding planeSize(const Member<Size>& member, const QStringList& stops);
Binding solidSize(const Member<Size>& member, const QStringList& stops);

/// Whether what is given for a setting that reads a file is that file's name, and not the text itself.
inline bool isFileName(const QString& given) {
    return !given.isEmpty() && !given.contains('\n') && !given.contains('{');
}

/// The three parts of "4x2x3". One part stands for all three.
QStringList threeSides(const QString& text);

/// The limit of a count that has no real limit. A double still holds it exactly.
inline constexpr qint64 countless = 1'000'000'000'000'000;

inline QStringList words(const QString& text) {
    return text.split(' ');
}

} // namespace warpfield
