#include "engine/formats/toml_file.h"

#include "engine/core/parameters.h"
#include "engine/formats/input_file.h"

#include <QDir>
#include <QRegularExpression>

#include <sstream>

namespace warpfield {
namespace {

/// toml++ limits the nesting of brackets, but follows dotted keys until the stack ends.
const QRegularExpression& deepTomlKey() {
    static const QRegularExpression pattern(
        R"((?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16})");
    return pattern;
}

/// Only the block of a matrix may be large: as settings, so much text would take minutes and gigabytes.
void checkTomlBulk(const QString& path, const QString& text) {
    constexpr qsizetype mostCharacters = 8 << 20;
    const qsizetype open = text.indexOf("'''");
    const qsizetype close = open < 0 ? -1 : text.indexOf("'''", open + 3);
    if (text.size() - std::max<qsizetype>(close - open, 0) > mostCharacters)
        refuse(QString("%1 has more than the limit of 8 MiB of settings.").arg(path));

    if (const auto match = deepTomlKey().match(text); match.hasMatch())
        refuse(
            QString("%1, line %2: A key is nested deeper than the limit of 16.")
                .arg(path, QString::number(QStringView(text).first(match.capturedStart()).count('\n') + 1)));
}

const char* const backslashRemedy =
    "Between double quotes a backslash begins an escape. Write a path with forward slashes, or put it "
    "between single quotes.";

/// A sentence on how to mend a line that is not TOML, or nothing.
QString remedyForTomlLine(const QString& line) {
    static const QRegularExpression comma(R"(^[^"'#]*=\s*([-+]?\d+),(\d+(?:[eE][-+]?\d+)?)\s*(?:$|[#,}]))");
    static const QRegularExpression backslash(R"(^[^'#]*"[^"]*\\)");
    static const QRegularExpression bare(R"(^\s*([\w-]+)\s*=\s*([^\s"'\[{#][^"'#]*?)\s*(?:#.*)?$)");
    static const QRegularExpression curly("[“”„‘’]");
    if (const auto match = comma.match(line); match.hasMatch())
        return QString("A number has no comma. Write a decimal point, as in %1.%2%3.")
            .arg(match.captured(1), match.captured(2),
                 match.captured(2).size() == 3 ? ", or leave out a comma that marks thousands" : "");
    if (line.contains(backslash))
        return backslashRemedy;
    if (line.contains(curly))
        return "Text goes between straight quotes.";
    if (const auto match = bare.match(line); match.hasMatch())
        return QString("Anything but a plain number, true or false goes in quotes, as in %1 = '%2'.")
            .arg(match.captured(1).left(80), match.captured(2).left(80));
    return {};
}

} // namespace

TomlFile::TomlFile(const QString& path) : path_(path) {
    const QString contents = readTextFile(path);
    checkTomlBulk(path, contents);
    try {
        root_ = toml::parse(contents.toStdString());
    } catch (const toml::parse_error& error) {
        const qsizetype line = error.source().begin.line;
        const QString cause = QString::fromUtf8(error.description());
        const QString remedy = cause.contains("redefine")
                                   ? "Keep one of the two lines."
                                   : remedyForTomlLine(contents.section('\n', line - 1, line - 1).left(1000));
        refuse(QString("%1, line %2: %3. %4").arg(path, QString::number(line), cause, remedy).trimmed());
    }
    lowerKeys(root_);
    const toml::node* format = root_.get("format");
    if (format == nullptr)
        return;
    const qint64 version = format->value_or(qint64{0});
    if (version < 1)
        refuseAt(*format, QString("The format is a whole number, as in format = %1.").arg(tomlFormat));
    if (version > tomlFormat)
        refuse(QString("%1 has format %2, and needs a newer Warpfield: this one reads up to format %3.")
                   .arg(path, QString::number(version), QString::number(tomlFormat)));
}

void TomlFile::lowerKeys(toml::node& node) const {
    if (toml::array* array = node.as_array())
        for (toml::node& element : *array)
            lowerKeys(element);
    toml::table* table = node.as_table();
    if (table == nullptr)
        return;
    QStringList capitalised;
    for (auto&& [key, value] : *table) {
        lowerKeys(value);
        if (const QString name = QString::fromUtf8(key.str()); name != name.toLower())
            capitalised << name;
    }
    for (const QString& name : capitalised) {
        const std::string lower = name.toLower().toStdString();
        toml::node& value = *table->get(name.toStdString());
        if (const toml::node* other = table->get(lower))
            refuseAt(value, QString("The key \"%1\" is also on line %2, since capitals make no difference. "
                                    "Keep one of the two.")
                                .arg(name.left(80), QString::number(other->source().begin.line)));
        // A node that is moved keeps its line, and a copy would not.
        value.visit([&](auto& typed) { table->insert(lower, std::move(typed)); });
        table->erase(name.toStdString());
    }
}

void TomlFile::refuseAt(const toml::node& node, const QString& reason) const {
    refuse(QString("%1, line %2: %3").arg(path_, QString::number(node.source().begin.line), reason));
}

void TomlFile::checkKeys(const toml::table& table, const QStringList& keys) const {
    for (const auto& [key, value] : table)
        if (const QString name = QString::fromUtf8(key.str()); !keys.contains(name))
            refuseAt(value, QString("There is no key \"%1\" here. The nearest is \"%2\".")
                                .arg(name.left(80), nearestWord(name, keys)));
}

QString TomlFile::text(const toml::node& node) const {
    if (node.is_boolean())
        return node.value_or(false) ? "on" : "off";
    if (node.is_integer())
        return QString::number(node.value_or(qint64{0}));
    if (node.is_number())
        return exactText(node.value_or(0.0));
    if (!node.is_string())
        refuseAt(node, "This value should be a number, or text in quotes.");
    return QString::fromStdString(node.as_string()->get());
}

QString TomlFile::text(const toml::table& table, const QString& key) const {
    const toml::node* node = table.get(key.toStdString());
    return node != nullptr ? text(*node) : QString();
}

QString TomlFile::joined(const toml::node& node, QChar separator) const {
    if (!node.is_array())
        return text(node);
    QStringList parts;
    for (const toml::node& part : *node.as_array())
        parts << text(part);
    return parts.join(separator);
}

/// A path counts from this file's folder. A file that has been moved along with this one is found beside it.
QString TomlFile::located(const toml::node& node) const {
    // In "data\new.csv", TOML has taken \n for a line break.
    static const QRegularExpression escaped(R"([\x08\t\n\f\r].*\.[A-Za-z]{3}\z)");
    static const QRegularExpression fromWindows(R"(\\|^[A-Za-z]:/)");
    QString path = text(node);
    if (node.source().begin.line == node.source().end.line && path.right(1000).contains(escaped))
        refuseAt(node, backslashRemedy);
    if (path.isEmpty() || path.contains('\n')) // Several lines are the data itself.
        return path;
    const QDir folder = QFileInfo(path_).absoluteDir();
    const QString slashed = QString(path).replace('\\', '/');
    for (const QString& place : {path, slashed, QFileInfo(path).fileName(), QFileInfo(slashed).fileName()})
        if (const QString full = folder.absoluteFilePath(place);
            Confinement::allows(full) && QFile::exists(full))
            return QDir::cleanPath(full);
    if (path.contains(fromWindows))
        refuseAt(node,
                 QString("\"%1\" is a Windows path, and leads to no file here. Put the file beside this "
                         "one, or write its path on this machine with forward slashes.")
                     .arg(path.left(200)));
    return QDir::cleanPath(folder.absoluteFilePath(path));
}

void TomlFile::apply(const toml::table& table, Settings& settings, const QStringList& otherKeys) const {
    QStringList keys = otherKeys;
    for (const Parameter& row : parameters(settings))
        keys << row.key;
    checkKeys(table, keys);

    // In the table's order, since one setting may undo another: a new mesh brings its own data.
    for (const Parameter& row : parameters(settings)) {
        const toml::node* node = table.get(row.key.toStdString());
        if (node == nullptr)
            continue;
        const bool isPath =
            row.value.editor == Editor::File || (row.value.readsFile && isFileName(text(*node)));
        QString value = isPath                   ? located(*node)
                        : row.value.joinsRepeats ? joined(*node, row.value.separator)
                                                 : text(*node);
        if (row.value.embedded && value.contains('\n'))
            value = row.value.embedded(value);
        try {
            setValue(settings, row.key, value);
        } catch (const InputError& error) {
            refuseAt(*node, error.what());
        }
    }
}

QString tomlString(const QString& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text.toStdString()),
                                   toml::format_flags::allow_unicode_strings);
    QString quoted = QString::fromStdString(stream.str());
    return quoted.contains(deepTomlKey()) ? quoted.replace('.', "\\u002E") : quoted;
}

QString tomlLines(const QString& text) {
    static const QRegularExpression unfitForBlock(R"('{3}|'\z|[^\P{Cc}\t\n]|[^\P{Z} ])");
    if (text.contains('\n') && !text.contains(unfitForBlock) && !text.contains(deepTomlKey()))
        return "'''\n" + text + "'''";
    return tomlString(text);
}

} // namespace warpfield
