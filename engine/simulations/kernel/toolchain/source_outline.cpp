#include "engine/simulations/kernel/toolchain/source_outline.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace warpfield {

SourceOutline::SourceOutline(const QString& code) {
    static const QRegularExpression piece(
        R"(/\*[\s\S]*?(?:\*/|\z)|(?://|#)(?:\\\r?\n|.)*+)" // Passed over.
        R"(|("(?:\\.|[^"\n])*+"?|\d[\w.']*|'(?:\\.|[^'\n])*+'?|\w+|<<<|\S))");
    int line = 1;
    qsizetype lineStart = 0;
    qsizetype counted = 0;
    for (const QRegularExpressionMatch& match : piece.globalMatch(code)) {
        for (; counted < match.capturedStart(); ++counted)
            if (code[counted] == '\n') {
                ++line;
                lineStart = counted + 1;
            }
        if (match.hasCaptured(1))
            tokens_.push_back(
                {match.captured(), line, static_cast<int>(counted - lineStart + 1), match.capturedEnd()});
    }

    closers_.resize(tokens_.size());
    std::iota(closers_.begin(), closers_.end(), 0);
    std::vector<std::size_t> open;
    for (std::size_t token = 0; token < tokens_.size(); ++token) {
        if (QStringView(u"([{").contains(textAt(token))) {
            open.push_back(token);
        } else if (QStringView(u")]}").contains(textAt(token)) && !open.empty()) {
            closers_[open.back()] = token;
            open.pop_back();
        }
    }
}

QString SourceOutline::textAt(std::size_t token) const {
    return token < tokens_.size() ? tokens_[token].text : ";";
}

/// Words such as __launch_bounds__ and __restrict__ name nothing.
bool SourceOutline::isName(std::size_t token) const {
    static const QRegularExpression name(
        R"(^(?!__|(alignas|decltype|const|volatile|unsigned|char|short|int|long|float|double|bool|void)$)[A-Za-z_])");
    return textAt(token).contains(name);
}

/// The next token, or the one after the brackets that this one opens.
std::size_t SourceOutline::after(std::size_t token) const {
    return closers_[token] + 1;
}

std::optional<SourceOutline::Function> SourceOutline::functionFrom(std::size_t token) const {
    while (textAt(token) != ";" && !(isName(token) && textAt(token + 1) == "("))
        token = after(token);
    std::size_t body = token;
    while (textAt(body) != ";" && textAt(body) != "{")
        body = after(body);
    if (textAt(body) != "{")
        return {};

    static const QRegularExpression hostWord(
        "^(<<<|cuda[A-Z].*|cout|cerr|vector|chrono|malloc|s?rand|fprintf)$");
    const auto isHostWord = [](const Token& each) { return each.text.contains(hostWord); };
    return Function{.name = textAt(token),
                    .firstLine = tokens_[token].line,
                    .lastLine = tokens_[closers_[body]].line,
                    .parameterNames = parameterNames(token + 1),
                    .servesHost = textAt(token) == "main" ||
                                  std::any_of(&tokens_[token], &tokens_[closers_[body]], isHostWord)};
}

QStringList SourceOutline::parameterNames(std::size_t bracket) const {
    QStringList names{""};
    int angles = 0;
    bool inDefault = false;
    for (std::size_t token = bracket + 1; token < closers_[bracket]; token = after(token)) {
        const QString text = textAt(token);
        angles += static_cast<int>(text == "<") - static_cast<int>(text == ">");
        inDefault = inDefault || text == "=";
        const bool endsDeclarator = QStringView(u",)[=").contains(textAt(token + 1));
        const bool followsType = !QStringView(u"(,:").contains(textAt(token - 1));
        if (text == "," && angles == 0) {
            names << "";
            inDefault = false;
        } else if (isName(token) && endsDeclarator && followsType && angles == 0 && !inDefault) {
            names.back() = text;
        }
    }
    return names;
}

std::optional<SourceOutline::Function> SourceOutline::functionAt(int line, int column) const {
    const auto first = std::ranges::lower_bound(tokens_, std::pair(line, column), {}, [](const Token& token) {
        return std::pair(token.line, token.column);
    });
    return functionFrom(first - tokens_.begin());
}

std::optional<SourceOutline::Function> SourceOutline::kernelNamed(const QString& name) const {
    for (std::size_t token = 0; token < tokens_.size(); ++token)
        if (textAt(token) == "__global__")
            if (auto kernel = functionFrom(token); kernel && kernel->name == name)
                return kernel;
    return {};
}

/// None, if it is a function that is declared here.
std::vector<SourceOutline::Variable> SourceOutline::variablesFrom(std::size_t token) const {
    std::vector<Variable> found;
    bool inValue = false;
    for (; textAt(token) != ";"; token = after(token)) {
        inValue = textAt(token) == "=" || (inValue && textAt(token) != ",");
        if (inValue || !isName(token))
            continue;
        if (textAt(token + 1) == "(" || textAt(token) == "operator")
            return {};
        if (QStringView(u"[,;={").contains(textAt(token + 1)))
            found.push_back({textAt(token), tokens_[token].line});
    }
    if (token >= tokens_.size())
        return {};
    for (Variable& variable : found)
        variable.end = tokens_[token].end;
    return found;
}

std::vector<SourceOutline::Variable> SourceOutline::variables() const {
    static const QStringList spaces{"__shared__", "__constant__", "__device__"};
    std::vector<Variable> all;
    for (std::size_t token = 0; token < tokens_.size(); ++token)
        if (spaces.contains(textAt(token)) && (all.empty() || tokens_[token].end > all.back().end))
            std::ranges::move(variablesFrom(token), std::back_inserter(all));
    return all;
}

} // namespace warpfield
