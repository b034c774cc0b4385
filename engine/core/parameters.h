// Each kind has a table with one row for each setting. Flags, help, scene keys, validation and the window's
// controls all come from it.
#pragma once

#include "engine/core/binding.h"

#include <span>

namespace warpfield {

/// What a change of a setting does to a run, from the mildest up.
enum class Effect {
    None,
    View,    ///< Redraw.
    Limit,   ///< Carry on, towards another end.
    Tune,    ///< Carry on from the same field, at another speed.
    Reshape, ///< Carry on from the same field, in a problem that has changed.
    Restart, ///< It is another problem.
};

enum class Group { Problem, Method, Execution, View, Slice, Window, Closer };

struct Parameter {
    QString key;
    QString label;
    Binding value;
    Effect effect = Effect::Restart;
    Group group = Group::Problem;

    bool folded = false; ///< The window shows it on request.
    QString help;
    /// What the present value means on this processor.
    std::function<QString(const Settings&, Processor)> meaning{};
    /// Why this machine, or the other settings, rule an option out. Empty if they do not.
    std::function<QString(const Settings&, const QString& option)> obstacle{};
    /// Whether the other settings leave this one anything to do.
    std::function<bool(const Settings&)> matters{};

    /// Whether a scene file holds it. Most do, but some belong to the machine or the user.
    std::function<bool(const Settings&)> saved{};
    bool isWork = false; ///< It only changes the view, but would be a pity to lose.

    [[nodiscard]] bool mattersTo(const Settings& settings) const { return !matters || matters(settings); }
};

/// For `matters` and `saved`.
inline bool never(const Settings& /*settings*/) {
    return false;
}

/// The rows of the settings' kind: its own, and then the common ones.
std::span<const Parameter> parameters(const Settings& settings);

/// Whether this kind of scene has such a setting.
bool offers(const Settings& settings, const QString& key);

/// Refuses a key that this kind of scene does not have.
const Parameter& parameter(const Settings& settings, const QString& key);

/// Refuses bad text with a message that names the key, and then leaves `settings` as they were.
void setValue(Settings& settings, const QString& key, const QString& text);
QString valueText(const Settings& settings, const QString& key);
/// `settings` with changes that are written as "size=33 launch=sync".
Settings changed(Settings settings, const QString& changes);

/// Refuses settings of which one has an obstacle.
void checkObstacles(const Settings& settings);

/// The strongest effect among the settings that differ.
Effect effectOfChange(const Settings& from, const Settings& to);

QString groupName(Group group);

} // namespace warpfield
