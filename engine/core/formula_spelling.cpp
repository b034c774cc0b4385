#include "engine/core/formula_spelling.h"

#include "engine/core/formula_tokens.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace warpfield::formula {
namespace {

/// muParser takes no more. Chains within chains would otherwise double the text at every level.
constexpr int longestSpelling = 19'000;

/// A part of a formula in muParser's spelling.
struct Phrase {
    QString text;
    bool truth = false; ///< It is always 0 or 1.
    /// Where a last exponent or radicand without brackets begins, which a factor after it might belong to.
    int openTail = -1;
};

/// muParser cuts constants down to whole numbers before it folds && and ||, so it is given only 0 and 1.
QString asTruth(const Phrase& phrase) {
    return phrase.truth ? phrase.text : "((" + phrase.text + ")!=0)";
}

Phrase negated(const Phrase& phrase) {
    return {"((" + phrase.text + ")==0)", true};
}

/// Recursive descent, with one function for each level of precedence, from the loosest to the tightest.
class Speller {
public:
    Speller(const QString& typed, const Vocabulary& vocabulary)
        : typed_(typed), vocabulary_(vocabulary), tokens_(tokensOf(typed, vocabulary)) {}

    QString spell() {
        if (next().type == Type::End)
            fail("it is empty");
        const Phrase whole = choice();
        if (next().type != Type::End)
            failAsUnexpected();
        checkLength(whole.text);
        return whole.text;
    }

private:
    using Type = Token::Type;

    [[nodiscard]] const Token& next(std::size_t skip = 0) const {
        return tokens_[std::min(at_ + skip, tokens_.size() - 1)];
    }

    [[nodiscard]] bool sees(const char* sign, std::size_t skip = 0) const {
        return next(skip).type == Type::Sign && next(skip).text == sign;
    }

    bool takes(const char* sign) {
        const bool seen = sees(sign);
        at_ += seen ? 1 : 0;
        return seen;
    }

    const Token& take() { return tokens_[at_++]; }

    /// What was typed from `start` to `end`, or to the last token taken.
    [[nodiscard]] QString between(int start, int end) const {
        return typed_.mid(start, end - start).trimmed();
    }
    [[nodiscard]] QString since(int start) const { return between(start, tokens_[at_ - 1].end); }

    [[noreturn]] void fail(const QString& cause) const { refuseAt(next().start, cause); }

    [[noreturn]] void failAsAmbiguous(int position, int start, const QString& one,
                                      const QString& other) const {
        refuseAt(position, QString("\"%1\" is ambiguous; write %2 or %3").arg(since(start), one, other));
    }

    [[noreturn]] void failAsUnexpected() const {
        if (sees(","))
            fail(isDecimalComma(at_)
                     ? "it has a comma outside a function; write a decimal point, as in " + withPoint(at_)
                     : "it has a comma outside a function; write a decimal point");
        if (sees(")"))
            fail("this bracket was never opened");
        fail(QString("\"%1\" is out of place").arg(between(next().start, next().end)));
    }

    void checkLength(const QString& spelled) const {
        if (spelled.size() > longestSpelling)
            refuseAt(0, "it is too long once it is written out in full");
    }

    /// Whether this token is a comma with digits hard against both its sides.
    [[nodiscard]] bool isDecimalComma(std::size_t comma) const {
        const Token& before = tokens_[comma - 1];
        const Token& after = tokens_[comma + 1];
        return before.type == Type::Number && after.type == Type::Number && before.end + 1 == after.start &&
               !before.text.contains('.') && !after.text.contains('.');
    }

    [[nodiscard]] QString withPoint(std::size_t comma) const {
        return tokens_[comma - 1].text + '.' + tokens_[comma + 1].text;
    }

    Phrase choice() {
        Phrase condition = either();
        if (!takes("?"))
            return condition;
        const Phrase yes = choice();
        if (sees(","))
            failAsUnexpected();
        if (!takes(":"))
            fail("the \"?\" lacks its \":\"; write condition ? value : other");
        return {condition.text + '?' + yes.text + ':' + choice().text};
    }

    Phrase either() {
        Phrase phrase = both();
        while (takes("||"))
            phrase = {asTruth(phrase) + "||" + asTruth(both()), true};
        return phrase;
    }

    Phrase both() {
        Phrase phrase = denial();
        while (takes("&&"))
            phrase = {asTruth(phrase) + "&&" + asTruth(denial()), true};
        return phrase;
    }

    /// "not x<1" denies the comparison. Languages differ on how far "!x<1" and "not(x<1)*2" reach.
    Phrase denial() {
        if (!sees("not") && !sees("!"))
            return comparison();
        const Token& word = take();
        const std::size_t first = at_;
        const Phrase denied = denial();
        const std::size_t last = at_ - 1;
        const std::size_t firstEnd = endOfGroup(first);
        if (firstEnd < last && (word.text == "!" || holdsCondition(first, firstEnd)))
            failAsAmbiguous(word.start, word.start, "not(" + since(word.end) + ')',
                            "(not " + between(word.end, tokens_[firstEnd].end) + ')' +
                                since(tokens_[firstEnd].end));
        return negated(denied);
    }

    /// The last token of the number, name, call or bracket that begins at `first`, which has been read.
    [[nodiscard]] std::size_t endOfGroup(std::size_t first) const {
        std::size_t last = first;
        while (tokens_[last].type == Type::Function || tokens_[last].text == "!" ||
               tokens_[last].text == "not")
            ++last;
        for (int depth = 0;; ++last) {
            depth +=
                static_cast<int>(tokens_[last].text == "(") - static_cast<int>(tokens_[last].text == ")");
            if (depth == 0)
                return last;
        }
    }

    [[nodiscard]] bool holdsCondition(std::size_t first, std::size_t last) const {
        return tokens_[first].text == "(" &&
               std::any_of(&tokens_[first], &tokens_[last], [](const Token& token) {
                   return compares(token) || token.text == "&&" || token.text == "||";
               });
    }

    static bool compares(const Token& token) {
        return token.text == "<" || token.text == ">" || token.text.endsWith('=');
    }

    [[nodiscard]] QString compared(const Phrase& left, const Token& sign, const Phrase& right) const {
        if (vocabulary_.slack.isEmpty() || (sign.text != "==" && sign.text != "!="))
            return left.text + sign.text + right.text;
        return "abs(" + left.text + "-(" + right.text + (sign.text == "==" ? "))<=" : "))>") +
               vocabulary_.slack;
    }

    /// "a<b<c" is "a<b and b<c", as long as all its signs point one way.
    Phrase comparison() {
        const int start = next().start;
        Phrase left = sum();
        QString chain;
        const Token* before = nullptr;
        while (compares(next())) {
            const Token& sign = take();
            const Phrase right = sum();
            if (before != nullptr && (sign.text[0] != before->text[0] || sign.text == "!="))
                failAsAmbiguous(sign.start, start, between(start, sign.start) + " and " + since(before->end),
                                '(' + between(start, sign.start) + ')' + since(sign.start));
            chain += (before != nullptr ? "&&" : "") + compared(left, sign, right);
            checkLength(chain);
            left = right;
            before = &sign;
        }
        return before != nullptr ? Phrase{chain, true} : left;
    }

    Phrase sum() {
        Phrase phrase = product();
        while (sees("+") || sees("-")) {
            const QString& sign = take().text;
            phrase = {phrase.text + sign + product().text};
        }
        return phrase;
    }

    [[nodiscard]] bool seesFactor() const {
        return next().type == Type::Number || next().type == Type::Value || next().type == Type::Function ||
               sees("(") || next().text == u"√";
    }

    Phrase product() {
        const int start = next().start;
        int lastStart = start;
        Phrase last = signedPower();
        Phrase phrase = last;
        for (bool divided = false; sees("*") || sees("/") || seesFactor();) {
            if (seesFactor())
                checkSideBySide(start, lastStart, divided ? lastStart : last.openTail);
            divided = takes("/");
            if (!divided)
                takes("*");
            lastStart = next().start;
            last = signedPower();
            phrase = {phrase.text + (divided ? '/' : '*') + last.text};
        }
        return phrase;
    }

    /// A factor without a sign before it multiplies, unless it could join the divisor or exponent at `tail`.
    void checkSideBySide(int start, int lastStart, int tail) {
        const int position = next().start;
        if (next().type == Type::Number)
            fail(QString("a sign is missing before %1; write %2*%1, or a number without spaces")
                     .arg(next().text, since(lastStart)));
        if (next().text == "mod" && !sees("(", 1))
            fail("\"mod\" is a function; write mod(a, b)");
        if (tail < 0)
            return;
        const QString head = since(start);
        const QString first = since(tail);
        power();
        failAsAmbiguous(position, start, between(start, tail) + '(' + first + '*' + since(position) + ')',
                        '(' + head + ")*" + since(position));
    }

    /// "-x^2" is "-(x^2)".
    Phrase signedPower() {
        if (!sees("-") && !sees("+"))
            return power();
        const QString& sign = take().text;
        const bool twice = sees("-") || sees("+");
        const Phrase rest = signedPower();
        return {sign + (twice ? '(' + rest.text + ')' : rest.text), false, rest.openTail};
    }

    Phrase power() {
        Phrase base = operand();
        if (next().type == Type::Superscript)
            return {base.text + '^' + take().text};
        if (!takes("^"))
            return base;
        const int start = next().start;
        const bool bracketed = sees("(") || (sees("-") && sees("(", 1));
        const Phrase exponent = signedPower();
        return {base.text + '^' + exponent.text, false, bracketed ? exponent.openTail : start};
    }

    Phrase operand() {
        if (next().type == Type::Number || next().type == Type::Value)
            return {take().text};
        if (next().type == Type::Function)
            return call();
        if (next().text == u"√")
            return root();
        if (sees("("))
            return bracket();
        if (sees("(", 1) && (takes("not") || takes("!")))
            return negated(bracket());
        if (sees("(", 1) && (sees("&&") || sees("||")))
            return spreadsheetLogic();
        if (next().type == Type::End)
            fail("it ends where a value should follow");
        if (sees("not") || sees("!"))
            fail("write brackets here, as in not(x<1)");
        fail(QString("a value is missing before \"%1\"").arg(between(next().start, next().end)));
    }

    void close(const Token& open) {
        if (next().type == Type::End)
            refuseAt(open.start, "this parenthesis is never closed");
        if (!takes(")"))
            failAsUnexpected();
    }

    Phrase bracket() {
        const Token& open = take();
        const Phrase inner = choice();
        close(open);
        return {'(' + inner.text + ')', inner.truth};
    }

    Phrase root() {
        const Token& sign = take();
        if (sees("("))
            return {"sqrt" + bracket().text};
        const Phrase radicand = operand();
        if (sees("^") || next().type == Type::Superscript) {
            const int position = next().start;
            if (take().type == Type::Sign)
                signedPower();
            failAsAmbiguous(position, sign.start, "√(" + since(sign.end) + ')',
                            '(' + between(sign.start, position) + ')' + since(position));
        }
        return {"sqrt(" + radicand.text + ')', false, sign.end};
    }

    /// Reads the brackets after `name`. A comma that may be a decimal mark is never taken on trust.
    std::vector<Phrase> argumentsOf(const Token& name, int wanted) {
        const Token& open = take();
        std::vector<Phrase> arguments{choice()};
        std::size_t decimal = 0;
        bool spaced = false;
        while (sees(",")) {
            decimal = decimal == 0 && isDecimalComma(at_) ? at_ : decimal;
            spaced = spaced || next().end < next(1).start;
            take();
            arguments.push_back(choice());
        }
        close(open);
        const bool miscounted = wanted != Function::many && std::ssize(arguments) != wanted;
        if (decimal != 0 && (wanted == Function::many ? spaced : std::ssize(arguments) > wanted))
            refuseAt(tokens_[decimal].start,
                     QString("the comma in \"%1\" separates arguments; write %2 for one number%3")
                         .arg(withPoint(decimal).replace('.', ','), withPoint(decimal),
                              miscounted ? "" : ", or a space after the comma for two"));
        if (miscounted)
            refuseAt(name.start, QString("%1 takes %2 argument%3, not %4")
                                     .arg(name.text, QString::number(wanted), wanted == 1 ? "" : "s",
                                          QString::number(arguments.size())));
        return arguments;
    }

    Phrase call() {
        const Token& name = take();
        if (!sees("("))
            failWithoutBrackets(name);
        QStringList texts;
        for (const Phrase& argument : argumentsOf(name, vocabulary_.findFunction(name.text)->arguments))
            texts << argument.text;
        if (name.text == "if")
            return {QString("((%1)?(%2):(%3))").arg(texts[0], texts[1], texts[2])};
        if (name.text == "pow")
            return {QString("((%1)^(%2))").arg(texts[0], texts[1])};
        return {name.text + '(' + texts.join(',') + ')'};
    }

    [[noreturn]] void failWithoutBrackets(const Token& name) {
        const int wanted = vocabulary_.findFunction(name.text)->arguments;
        const int position = next().start;
        QString example = wanted == 1 ? "(x)" : wanted == 3 ? "(x<0.5, 1, 0)" : "(x, y)";
        if (wanted == 1 && (sees("^") || next().type == Type::Superscript)) {
            example = "(x)^2";
        } else if (wanted == 1 && seesFactor()) {
            operand();
            const int firstEnd = tokens_[at_ - 1].end;
            if (takes("^"))
                signedPower();
            else if (next().type == Type::Superscript || next().type == Type::Value)
                take();
            example = '(' + since(position) + ')';
            if (const QString rest = since(firstEnd); !rest.isEmpty())
                example += " or " + name.text + '(' + between(position, firstEnd) + ')' + rest;
        }
        refuseAt(position, QString("%1 needs brackets; write %1%2").arg(name.text, example));
    }

    /// "and(a, b)" and "or(a, b)".
    Phrase spreadsheetLogic() {
        const Token& name = take();
        QStringList texts;
        for (const Phrase& argument : argumentsOf(name, Function::many))
            texts << '(' + asTruth(argument) + ')';
        return {'(' + texts.join(name.text) + ')', true};
    }

    QString typed_;
    const Vocabulary& vocabulary_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
};

} // namespace

QString spelledForMuParser(const QString& typed, const Vocabulary& vocabulary) {
    static const QRegularExpression withDecimalComma(R"(^\s*[-+]?\d+(,\d+)+([eE][-+]?\d+)?\s*$)");
    const QString number = QString(typed).replace(u'−', '-');
    if (!withDecimalComma.match(number).hasMatch())
        return Speller(typed, vocabulary).spell();
    try {
        return exactText(parseNumber(number));
    } catch (const InputError& error) {
        refuseAt(static_cast<int>(typed.indexOf(',')), error.what());
    }
}

QStringList spelledFactors(const QString& spelled) {
    QStringList factors{QString()};
    int depth = 0;
    for (qsizetype at = 0; at < spelled.size(); ++at) {
        const QChar letter = spelled[at];
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        // Even the sign of an exponent counts. Cutting more products would change their rounding.
        if (depth == 0 && at > 0 && QStringView(u"+-?<>=&|").contains(letter))
            return {spelled};
        if (depth == 0 && letter == '*')
            factors << QString();
        else
            factors.back() += letter;
    }
    return factors;
}

} // namespace warpfield::formula
