// A TOML file of ours, whose faults are reported with their line. For scenes and lessons.
#pragma once

#include "engine/core/settings.h"

#include <QStringList>

#include <toml++/toml.h>

namespace warpfield {

/// The version that is written, and the newest that is read. A file that names none has version 1.
inline constexpr int tomlFormat = 1;

class TomlFile {
public:
    /// Refuses a file that is unreadable, too large, not TOML, or of a newer format. Keys are put in lower
    /// case.
    explicit TomlFile(const QString& path);

    [[nodiscard]] const toml::table& root() const { return root_; }

    /// `reason` is a sentence. The file and the node's line go before it.
    [[noreturn]] void refuseAt(const toml::node& node, const QString& reason) const;
    /// Refuses a key that is not among `keys`, and names the nearest that is.
    void checkKeys(const toml::table& table, const QStringList& keys) const;
    /// A string, number or boolean, as it would be typed after a flag.
    [[nodiscard]] QString text(const toml::node& node) const;
    /// Empty if the key is missing.
    [[nodiscard]] QString text(const toml::table& table, const QString& key) const;

    /// Sets what `table` names. Refuses a key that is neither a setting of this kind nor among `otherKeys`.
    void apply(const toml::table& table, Settings& settings, const QStringList& otherKeys = {}) const;

private:
    void lowerKeys(toml::node& node) const;
    [[nodiscard]] QString joined(const toml::node& node, QChar separator) const;
    [[nodiscard]] QString located(const toml::node& node) const;

    QString path_;
    toml::table root_;
};

/// A TOML string on one line that reads back as `text`, whatever that holds.
QString tomlString(const QString& text);
/// The same, but its lines stay lines wherever they can.
QString tomlLines(const QString& text);

} // namespace warpfield
