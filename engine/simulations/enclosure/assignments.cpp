#include "engine/simulations/enclosure/assignments.h"

#include "engine/core/formula.h"
#include "engine/core/text.h"
#include "engine/simulations/enclosure/wall_text.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

/// An empty name stands for all walls, or all the gas.
using Assignment = std::pair<QString, QString>;

bool looksLikeNumber(const QString& text) {
    static const QRegularExpression number(R"(^\s*[-+]?[\d.,]+([eE][-+]?\d+)?\s*$)");
    return text.contains(number);
}

Formula formulaUnder(const QString& text, const ValueRules& rules) {
    return rules.onWalls ? Formula(text, wallVariables()) : Formula(text);
}

/// The value as it is stored. Refuses what is no value.
QString checkedValue(const QString& text, const ValueRules& rules) {
    if (rules.takesNone && text.trimmed().toLower() == "none")
        return "none";
    if (rules.onWalls && (looksLikeNumber(text) || text.trimmed().isEmpty()))
        return exactText(parseNumber(text, rules.lowest, rules.highest));
    const ValueSource source = ValueSource::parse(text);
    if (source.array && source.array->isEmpty())
        refuse("array= needs the name of an array");
    if (source.fromMesh && !rules.takesMesh)
        refuse("this setting takes an array only by its name, as in array=NAME");
    try {
        if (!source.array && !(source.fromMesh && source.formula.isEmpty()))
            formulaUnder(source.formula, rules);
    } catch (const FormulaError& error) {
        if (!rules.onWalls)
            throw;
        refuse(QString("\"%1\" is not a number, nor a formula in x, y, z, nx, ny and nz: %2")
                   .arg(text.trimmed().left(200), error.cause));
    }
    return source.text();
}

bool isValue(const QString& text, const ValueRules& rules) {
    try {
        checkedValue(text, rules);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Whether it is a formula in the coordinates. A comparison of two numbers is never meant as one.
bool variesInSpace(const QString& text, const ValueRules& rules) {
    try {
        const Formula formula = formulaUnder(ValueSource::parse(text).formula, rules);
        return std::ranges::any_of(wallVariables(),
                                   [&](const QString& name) { return formula.uses(qPrintable(name)); });
    } catch (const InputError&) {
        return false;
    }
}

/// The ways to cut a text at an `=` that is no part of another sign, from the shortest name up.
std::vector<Assignment> cutsOf(const QString& text) {
    constexpr std::size_t mostCuts = 16;
    static const QRegularExpression sign("(?<![<>!=])=(?!=)");
    std::vector<Assignment> cuts;
    for (auto signs = sign.globalMatch(text); signs.hasNext() && cuts.size() < mostCuts;) {
        const qsizetype at = signs.next().capturedStart();
        cuts.emplace_back(text.left(at).trimmed(), text.mid(at + 1));
    }
    return cuts;
}

/// How a part without quotes most likely reads. None if it cannot be whole yet, since its name goes on past a
/// semicolon.
std::optional<Assignment> likelyReading(const QString& part, const ValueRules& rules) {
    static const QRegularExpression namesArray(R"((^|=)\s*array\s*=)",
                                               QRegularExpression::CaseInsensitiveOption);
    // Volumes without a name go by their number, so "2=300+x" is taken for a name first.
    const bool mayCompare =
        !rules.onWalls && !(part.contains('=') && looksLikeNumber(part.section('=', 0, 0)));
    if (ValueSource::parse(part).array || (mayCompare && variesInSpace(part, rules)))
        return Assignment({}, part);
    if (const QString last = part.section('=', -1); looksLikeNumber(last) && !part.contains(namesArray))
        if (rules.onWalls || !isValue(part, rules))
            return Assignment(part.section('=', 0, -2).trimmed(), last);
    for (const Assignment& cut : cutsOf(part))
        if (isValue(cut.second, rules))
            return cut;
    if (isValue(part, rules))
        return Assignment({}, part);
    return std::nullopt;
}

Assignment nextAssignment(NameScanner& scanner, const ValueRules& rules) {
    if (const std::optional<QString> name = scanner.quoted('='))
        return {*name, scanner.upToSemicolon()};
    const QString first = scanner.upToSemicolon();
    constexpr int mostSemicolons = 8; // In one name.
    QString part = first;
    for (int joined = 0; joined <= mostSemicolons; ++joined) {
        if (const std::optional<Assignment> reading = likelyReading(part, rules))
            return *reading;
        if (scanner.atEnd())
            break;
        part += ';' + scanner.upToSemicolon();
    }
    // It is refused, and the message should be about the value and not about the name before it.
    static const QRegularExpression plainName(R"(^[^()?<>]*$)");
    const std::vector<Assignment> cuts = cutsOf(first);
    const bool named = !cuts.empty() && cuts.front().first.contains(plainName);
    return named && (rules.onWalls || !variesInSpace(cuts.front().first, rules)) ? cuts.front()
                                                                                 : Assignment({}, first);
}

void assignTo(Assignments& values, const Assignment& assignment) {
    std::erase_if(values.named, [&](const Assignment& entry) { return entry.first == assignment.first; });
    if (assignment.first.isEmpty())
        values.usual = assignment.second;
    else
        values.named.push_back(assignment);
}

} // namespace

ValueSource ValueSource::parse(const QString& text) {
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression array(R"(^array\s*=\s*(["']?)(.*)\1$)", anyCase);
    static const QRegularExpression mesh(R"(^mesh(\s+or\s+|$))", anyCase);
    const QString value = text.trimmed();
    if (const QRegularExpressionMatch match = array.match(value); match.hasMatch())
        return {.array = match.captured(2).trimmed()};
    const QRegularExpressionMatch match = mesh.match(value);
    return {.fromMesh = match.hasMatch(), .formula = value.mid(match.capturedLength())};
}

QString ValueSource::text() const {
    if (array)
        return "array=" + *array;
    return !fromMesh ? formula : formula.isEmpty() ? "mesh" : "mesh or " + formula;
}

QStringList wallVariables() {
    return {"x", "y", "z", "nx", "ny", "nz"};
}

Assignments withAssignmentsText(Assignments values, const QString& text, const ValueRules& rules) {
    NameScanner scanner(text);
    if (!scanner.hasPart())
        checkedValue({}, rules); // Refuses it in the words of its kind of value.
    std::vector<Assignment> given;
    while (scanner.hasPart()) {
        const auto [name, value] = nextAssignment(scanner, rules);
        if (name.isEmpty())
            values.named.clear();
        given.emplace_back(name, checkedValue(value, rules));
    }
    for (const Assignment& assignment : given)
        assignTo(values, assignment);
    return values;
}

QString assignmentsText(const Assignments& values) {
    QString text = values.usual;
    for (const auto& [name, value] : values.named) {
        const QString spelled = spelledWall(name);
        const bool readsAsFormula = spelled == name && variesInSpace(name, {});
        text +=
            "; " + (readsAsFormula || name.toLower() == "array" ? '"' + name + '"' : spelled) + '=' + value;
    }
    return text;
}

Assignments resolved(const Assignments& values, const QStringList& names, const ValueRules& rules) {
    Assignments settled{values.usual};
    for (const Assignment& cut : cutsOf(values.usual))
        if (!ValueSource::parse(values.usual).array && findName(names, cut.first) >= 0 &&
            isValue(cut.second, rules))
            refuse(
                QString("\"%1\" is ambiguous, since the mesh has a part named %2. Put that name in quotes, "
                        "or write == to compare.")
                    .arg(values.usual, cut.first));

    // A comparison that nothing uses gives 0 or 1. It is far more likely to be a name that the mesh lacks.
    static const QRegularExpression usesTruth(R"(\?|&&|\|\||\band\b|\bor\b)",
                                              QRegularExpression::CaseInsensitiveOption);
    for (Assignment entry : values.named) {
        const QString whole = entry.first + '=' + entry.second;
        const bool isNumber = looksLikeNumber(entry.second);
        if (findName(names, entry.first) < 0 && entry.second.contains(usesTruth) &&
            variesInSpace(whole, rules))
            entry = {{}, whole};
        for (const auto& [name, value] : cutsOf(whole))
            if (!isNumber && findName(names, name) >= 0 && isValue(value, rules))
                entry = {name, checkedValue(value, rules)};
        assignTo(settled, entry);
    }
    return settled;
}

} // namespace warpfield
