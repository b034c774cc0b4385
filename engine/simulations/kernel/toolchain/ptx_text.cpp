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

QString withPrintfLimit(QString ptx, int most) {
    static const QRegularExpression call(R"(\bvprintf,)");
    static const QRegularExpression declaration(R"((\.extern \.func +\([^)]*\) vprintf\s*\([^)]*\)\s*;))");
    const QString limited = QString(R"(
.global .align 8 .u64 warpfield_printf_calls;
.func (.param .b32 result) warpfield_printf(.param .b64 format, .param .b64 values)
{
    .reg .pred %enough;
    .reg .b32 %answer;
    .reg .b64 %calls, %format, %values;
    mov.b32 %answer, 0;
    atom.global.add.u64 %calls, [warpfield_printf_calls], 1;
    setp.ge.u64 %enough, %calls, %1;
    @%enough bra done;
    ld.param.b64 %format, [format];
    ld.param.b64 %values, [values];
    call (%answer), vprintf, (%format, %values);
done:
    st.param.b32 [result], %answer;
    ret;
})")
                                .arg(most);
    return ptx.replace(call, "warpfield_printf,").replace(declaration, R"(\1)" + limited);
}

} // namespace warpfield
