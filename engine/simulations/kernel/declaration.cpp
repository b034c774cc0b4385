#include "engine/simulations/kernel/declaration.h"

#include "engine/core/formula.h"
#include "engine/core/text.h"
#include "engine/simulations/kernel/elements.h"
#include "engine/simulations/kernel/formulas.h"
#include "engine/simulations/kernel/toolchain/symbols.h"

#include <QRegularExpression>

#include <cmath>
#include <random>

namespace warpfield::workshop {
namespace {

constexpr qint64 mostElements = std::numeric_limits<int>::max();

simt::Scalar declaredScalar(const QString& name) {
    using enum simt::Scalar;
    static const std::map<QString, simt::Scalar> aliases{
        {"unsigned", U32}, {"size_t", U64},  {"ptrdiff_t", I64}, {"int8_t", I8},
        {"uint8_t", U8},   {"int16_t", I16}, {"uint16_t", U16},  {"int32_t", I32},
        {"uint32_t", U32}, {"int64_t", I64}, {"uint64_t", U64}};
    static const QRegularExpression implied("^signed (?=short|int|long)|(?<=short|long|unsigned) int$");
    const QString shortest = QString(name).remove(implied);
    if (const std::optional<simt::Scalar> builtIn = scalarNamed(shortest))
        return *builtIn;
    if (const auto alias = aliases.find(shortest); alias != aliases.end())
        return alias->second;
    refuse(
        QString("\"%1\" is not one of C's number types, such as int, unsigned char, size_t, float or double. "
                "For a vector type or a struct, give an array of its numbers, as in float a[4*nx] for float4")
            .arg(name));
}

Quantities elementVariables(const Quantities& ofLaunch, qint64 seed, bool isArray) {
    Quantities variables = isArray ? Quantities{{"i", 0}, {"x", 0}, {"y", 0}} : Quantities();
    variables.merge(ofLaunch);
    variables.set({"seed", seed});
    return variables;
}

/// A whole number that is written out keeps all its 64 bits, which a double would not.
template <typename T>
std::optional<T> literalOf(const QString& text) {
    if constexpr (std::is_integral_v<T>) {
        const int base = text.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10;
        bool read = false;
        if (const quint64 value = text.toULongLong(&read, base); read && std::in_range<T>(value))
            return static_cast<T>(value);
        if (const qint64 value = text.toLongLong(&read, base); read && std::in_range<T>(value))
            return static_cast<T>(value);
    }
    return std::nullopt;
}

template <typename T>
std::optional<T> convertedTo(double value) {
    using Limits = std::numeric_limits<T>;
    if (std::isnan(value))
        return std::nullopt;
    if constexpr (Limits::is_integer) {
        value = std::floor(value);
        if (value < static_cast<double>(Limits::min()) || value >= std::ldexp(1.0, Limits::digits))
            return std::nullopt;
    } else if (std::isfinite(value) && std::abs(value) > Limits::max()) {
        return std::nullopt;
    }
    return static_cast<T>(value);
}

/// The standard fixes this generator's numbers, but not those of its distributions.
std::function<double()> uniformNumbers(qint64 seed, const QString& name) {
    const std::string words = std::to_string(seed) + ' ' + name.toStdString();
    std::seed_seq sequence(words.begin(), words.end());
    return [generator = std::mt19937_64(sequence)]() mutable {
        return std::ldexp(static_cast<double>(generator() >> 11), -53);
    };
}

Formula formulaOf(const Declaration& declared, const Quantities& variables, qint64 seed) {
    const QString text = declared.formula == "true"    ? "1"
                         : declared.formula == "false" ? "0"
                                                       : declared.formula;
    try {
        return {text, variables.names(), uniformNumbers(seed, declared.name)};
    } catch (const FormulaError& error) {
        refuse(QString("in %1, %2").arg(declared.name, error.what()));
    }
}

template <typename T>
std::vector<T> filled(const Declaration& declared, const Quantities& ofLaunch, qint64 seed,
                      const Progress& progress) {
    const qint64 count = declared.elements(ofLaunch);
    const bool isBool = declared.typeName == "bool";
    if (declared.formula.isEmpty())
        return std::vector<T>(count, unwrittenValue<T>());
    if (const std::optional<T> literal = literalOf<T>(declared.formula))
        return std::vector<T>(count, isBool ? static_cast<T>(*literal != 0) : *literal);

    const bool isArray = !declared.sides.empty();
    const Quantities variables = elementVariables(ofLaunch, seed, isArray);
    const Formula formula = formulaOf(declared, variables, seed);
    const int rowLength = declared.rowLength(ofLaunch);
    std::vector<double> values = valuesOf(variables);
    std::vector<T> elements(count);
    for (int i = 0; i < count; ++i) {
        progress.count("Filling the arrays", i, count);
        if (isArray)
            std::ranges::copy(std::array{i, i % rowLength, i / rowLength}, values.begin());
        const double value = formula(values);
        const std::optional<T> element = convertedTo<T>(isBool ? static_cast<double>(value != 0) : value);
        if (!element)
            refuse(QString("%1%2 would be %3, which does not fit the type %4")
                       .arg(declared.name, isArray ? QString("[%1]").arg(i) : "",
                            std::isnan(value) ? "NaN" : exactText(value), declared.typeName));
        elements[i] = *element;
    }
    return elements;
}

} // namespace

Declaration::Declaration(const QString& text) {
    static const QRegularExpression form(
        R"(^((?:\w++ )+)([A-Za-z_]\w*+) ?((?:\[[^\[\]]*+\] ?){0,3})(?:= ?(.+))?$)");
    static const QRegularExpression side(R"(\[(.*?)\])");
    const QRegularExpressionMatch match = form.match(text.simplified());
    if (!match.hasMatch())
        refuse(
            QString("\"%1\" is neither a value, as in int n = nx*ny, nor an array, as in float a[nx*ny] = 0")
                .arg(text.simplified().left(200)));
    name = match.captured(2);
    formula = match.captured(4);
    for (const QRegularExpressionMatch& each : side.globalMatch(match.captured(3)))
        sides << each.captured(1);

    using enum simt::Argument::Kind;
    QStringList words = match.captured(1).split(' ', Qt::SkipEmptyParts);
    const bool isConst = words.removeAll("const") > 0;
    const bool inConstantMemory = words.removeAll("constant") + words.removeAll("__constant__") > 0;
    kind = inConstantMemory ? ConstantMemory : sides.empty() ? Value : isConst ? ConstArray : Array;
    typeName = words.join(' ');
    type = declaredScalar(typeName);

    if (formula.isEmpty() && kind != Array)
        refuse(QString("%1 needs \"=\" and a formula, since the kernel cannot write it").arg(name));
    for (const QString& length : sides)
        evaluate(length, launchVariables());
    if (!formula.isEmpty() && (isFloating(type) || !literalOf<quint64>(formula)))
        formulaOf(*this, elementVariables(launchVariables(), 0, !sides.empty()), 0);
}

QString Declaration::parameter() const {
    return (kind == simt::Argument::Kind::ConstArray ? "const " : "") + typeName +
           (sides.empty() ? " " : "* ") + name;
}

qint64 Declaration::elements(const Quantities& variables) const {
    qint64 count = 1;
    for (const QString& length : sides) {
        count *= evaluateWhole(length, variables, 1, mostElements);
        if (count > mostElements)
            refuse(QString("%1 has more than the limit of %2 elements").arg(name, countText(mostElements)));
    }
    return count;
}

int Declaration::rowLength(const Quantities& variables) const {
    return static_cast<int>(
        evaluateWhole(sides.size() > 1 ? sides.back() : "nx", variables, 1, mostElements));
}

simt::Argument Declaration::argument(const Quantities& variables, qint64 seed,
                                     const Progress& progress) const {
    return simt::withType(type, [&]<typename T>(T) {
        const std::vector<T> values = filled<T>(*this, variables, seed, progress);
        const std::span bytes = std::as_bytes(std::span(values));
        return simt::Argument{
            name.toStdString(), kind, type, {bytes.begin(), bytes.end()}, !formula.isEmpty()};
    });
}

std::vector<Declaration> declarationsOf(const QStringList& texts) {
    std::vector<Declaration> declarations;
    for (const QString& text : texts) {
        const QString name = declarations.emplace_back(text).name;
        if (std::ranges::count(declarations, name, &Declaration::name) > 1)
            refuse(QString("two of them have the name %1").arg(name));
    }
    return declarations;
}

} // namespace warpfield::workshop
