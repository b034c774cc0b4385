#include "engine/simulations/kernel/toolchain/symbols.h"

#include "kernels/simt/ptx/mangling.h"

#include <QRegularExpression>
#include <QStringList>

namespace warpfield {
namespace {

/// Without the scopes that the source does not name.
QString declaredAs(const std::string& symbol) {
    static const QRegularExpression privateScope(R"(\(anonymous namespace\)::|_INTERNAL_\w+::)");
    return QString::fromStdString(simt::ptx::demangled(symbol)).remove(privateScope);
}

/// Splits at each `separator` that is inside no brackets.
QStringList splitOutsideBrackets(const QString& text, QChar separator) {
    QStringList parts{""};
    int depth = 0;
    for (const QChar letter : text) {
        if (letter == separator && depth == 0)
            parts << "";
        else
            parts.back() += letter;
        depth += static_cast<int>(QStringView(u"<([").contains(letter)) -
                 static_cast<int>(QStringView(u">)]").contains(letter));
    }
    return parts;
}

KernelParameter parameterOfType(const QString& type) {
    // The demangler writes "float const*", and "float const (*) [32]" for a pointer to rows.
    static const QRegularExpression pointer(R"(^(.*?)( const)?( volatile)?(\*| \(\*\) (?:\[\d+\])+)$)");
    const QRegularExpressionMatch parts = pointer.match(type);
    if (!parts.hasMatch())
        return {.type = type, .scalar = scalarNamed(type)};
    const bool isConst = !parts.captured(2).isEmpty();
    const bool constLeads = isConst && !parts.captured(1).endsWith('*');
    return {.type = constLeads ? "const " + parts.captured(1) + parts.captured(3) + parts.captured(4) : type,
            .isPointer = true,
            .scalar = scalarNamed(parts.captured(1))};
}

} // namespace

QString plainNameOf(const std::string& symbol) {
    const QString withResult = splitOutsideBrackets(declaredAs(symbol), '(').front();
    return splitOutsideBrackets(withResult, ' ').back();
}

QString bareNameOf(const QString& plainName) {
    return plainName.section('<', 0, 0).section("::", -1);
}

std::optional<simt::Scalar> scalarNamed(const QString& type) {
    using enum simt::Scalar;
    static const std::map<QString, simt::Scalar> scalars{
        {"bool", U8},           {"char", I8},          {"signed char", I8},
        {"unsigned char", U8},  {"short", I16},        {"unsigned short", U16},
        {"int", I32},           {"unsigned int", U32}, {"long", I64},
        {"unsigned long", U64}, {"long long", I64},    {"unsigned long long", U64},
        {"float", F32},         {"double", F64}};
    const auto found = scalars.find(type);
    return found == scalars.end() ? std::nullopt : std::optional(found->second);
}

std::vector<KernelParameter> parametersOf(const std::string& symbol) {
    std::vector<KernelParameter> parameters;
    QString list = splitOutsideBrackets(declaredAs(symbol), '(').value(1);
    list.chop(1); // The closing bracket.
    for (const QString& type : splitOutsideBrackets(list, ','))
        if (!type.isEmpty())
            parameters.push_back(parameterOfType(type.trimmed()));
    return parameters;
}

} // namespace warpfield
