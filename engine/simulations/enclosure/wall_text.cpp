#include "engine/simulations/enclosure/wall_text.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/mesh/names.h"

#include <QRegularExpression>

namespace warpfield {

bool NameScanner::hasPart() {
    while (at_ < text_.size() && (text_[at_].isSpace() || text_[at_] == ';'))
        ++at_;
    return at_ < text_.size();
}

std::optional<QString> NameScanner::quoted(QChar follower) {
    const QChar quote = text_[at_];
    if (quote != '"' && quote != '\'')
        return {};
    QString name;
    for (qsizetype next = at_ + 1; next < text_.size(); ++next) {
        if (text_[next] == quote) {
            const QStringView rest = QStringView(text_).sliced(next + 1).trimmed();
            if (rest.isEmpty() || rest.front() == follower) {
                at_ = rest.isEmpty() ? text_.size() : text_.indexOf(follower, next) + 1;
                return name;
            }
        }
        name += letterAt(next);
    }
    return {};
}

QString NameScanner::upToSemicolon() {
    const qsizetype found = text_.indexOf(';', at_);
    const qsizetype end = found < 0 ? text_.size() : found;
    const qsizetype first = std::exchange(at_, std::min(end + 1, text_.size()));
    return text_.mid(first, end - first);
}

QChar NameScanner::letterAt(qsizetype& place) const {
    if (text_[place] != '\\' || place + 1 == text_.size())
        return text_[place];
    if (QStringView(u"\\\"'").contains(text_[place + 1]))
        return text_[++place];
    bool isCode = false;
    const char16_t code = text_.mid(place + 2, 4).toUShort(&isCode, 16);
    if (text_[place + 1] != 'u' || !isCode || place + 5 >= text_.size())
        return text_[place];
    place += 5;
    return code;
}

QStringList parseWallNames(const QString& text) {
    QStringList names;
    for (NameScanner scanner(text); scanner.hasPart();) {
        const std::optional<QString> name = scanner.quoted(';');
        names << (name ? *name : scanner.upToSemicolon().trimmed());
    }
    return names;
}

QString spelledWall(const QString& name) {
    static const QRegularExpression special(R"([;=,"'\x00-\x1f])");
    if (name == name.trimmed() && !name.contains(special))
        return name;
    QString spelled;
    for (const QChar letter : name)
        if (letter == ';' || letter < ' ')
            spelled += "\\u" + QString::number(letter.unicode(), 16).rightJustified(4, '0');
        else if (letter == '"' || letter == '\\')
            spelled += QString('\\') + letter;
        else
            spelled += letter;
    return '"' + spelled + '"';
}

QString wallNamesText(QStringList names) {
    std::ranges::transform(names, names.begin(), spelledWall);
    return names.join("; ");
}

qsizetype findName(const QStringList& names, const QString& name) {
    if (const qsizetype found = indexOfName(names, name); found >= 0)
        return found;
    const auto loose = [](const QString& text) {
        return text.toCaseFolded().remove('"').remove('\'').trimmed();
    };
    const auto found = std::ranges::find(names, loose(name), loose);
    return found == names.end() ? -1 : found - names.begin();
}

QString quotedNames(const QStringList& names) {
    constexpr int mostNames = 8;
    QStringList items;
    for (const QString& name : names.mid(0, mostNames))
        items << '"' + name.left(80) + '"';
    if (names.size() > mostNames)
        items << countText(names.size() - mostNames) + " more";
    return listText(items);
}

} // namespace warpfield
