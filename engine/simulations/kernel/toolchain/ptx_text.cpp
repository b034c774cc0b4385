#include "engine/simulations/kernel/toolchain/ptx_text.h"

#include "engine/simulations/kernel/toolchain/symbols.h"

#include <QRegularExpression>

namespace warpfield {

std::vector<std::string> kernelSymbolsIn(const QString& ptx) {
    static const QRegularExpression entry(R"(^(?:\.\w+ )*\.entry ([\w$]+))",
                                          QRegularExpression::MultilineOption);
    std::vector<std::string> symbols;
    for (const QRegularExpressionMatch& match : entry.globalMatch(ptx))
        symbols.push_back(match.captured(1).toStdString());
    return symbols;
}

std::vector<workshop::ModuleVariable> variablesIn(const QString& ptx) {
    static const QRegularExpression declaration(R"(^(?:\.\w+ )*\.(global|const) .*?\.[busf]\d+ ([\w$]+))",
                                                QRegularExpression::MultilineOption);
    std::vector<workshop::ModuleVariable> variables;
    for (const QRegularExpressionMatch& match : declaration.globalMatch(ptx)) {
        const std::string symbol = match.captured(2).toStdString();
        if (!symbol.starts_with('$')) // Those are string literals.
            variables.push_back(
                {symbol, bareNameOf(plainNameOf(symbol)).toStdString(), match.captured(1) == "const"});
    }
    return variables;
}

QString withoutFolders(QString ptx) {
    static const QRegularExpression file(R"(^(\s*\.file\s+\d+ ").*/)", QRegularExpression::MultilineOption);
    return ptx.replace(file, R"(\1)");
}

QString withExplicitRounding(QString ptx) {
    static const QRegularExpression arithmetic(
        R"((?<![\w.])(add|sub|mul)((?:\.ftz|\.sat)*\.b?f(?:16|16x2|32|64))\b)");
    return ptx.replace(arithmetic, R"(\1.rn\2)");
}

} // namespace warpfield
