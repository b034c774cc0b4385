#include "ui/workshop/indentation.h"

#include <QRegularExpression>

#include <vector>

namespace warpfield {
namespace {

struct CodeLine {
    int indentation = 0;
    QString code;
};

/// Without comments and blank lines.
std::vector<CodeLine> codeLinesOf(const QStringList& lines) {
    std::vector<CodeLine> found;
    for (QString line : lines) {
        line.replace('\t', QString(indentColumns, ' '));
        if (const QString code = line.section("//", 0, 0).trimmed(); !code.isEmpty())
            found.push_back({static_cast<int>(line.indexOf(code)), code});
    }
    return found;
}

/// Whether its body is the one statement that follows.
bool awaitsBody(const CodeLine& line) {
    static const QRegularExpression head(R"(^(\}\s*)?((else\s+)?(if|for|while)\b.*\)|else|do)$)");
    return head.match(line.code).hasMatch();
}

} // namespace

int indentationAfter(const QStringList& above, QChar first) {
    const std::vector<CodeLine> lines = codeLinesOf(above);
    if (lines.empty())
        return 0;
    auto line = lines.rbegin();
    if (first == '}') {
        for (qsizetype depth = 0; line != lines.rend(); ++line)
            for (auto sign = line->code.crbegin(); sign != line->code.crend(); ++sign)
                if (*sign == '}')
                    ++depth;
                else if (*sign == '{' && depth-- == 0)
                    return line->indentation;
        return 0;
    }
    if (line->code.endsWith('{') || (awaitsBody(*line) && first != '{'))
        return line->indentation + indentColumns;
    if (line->code.endsWith(';'))
        while (line + 1 != lines.rend() && awaitsBody(*(line + 1)))
            ++line;
    return line->indentation;
}

} // namespace warpfield
