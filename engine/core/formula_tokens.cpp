#include "engine/core/formula_tokens.h"

#include "engine/core/formula.h"
#include "engine/core/text.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>

namespace warpfield::formula {
namespace {

/// Each character keeps its place, so that a fault can be pointed at.
QString withPlainCharacters(QString text) {
    for (QChar& letter : text) {
        if (QStringView(u"−–‐‑").contains(letter))
            letter = '-';
        else if (QStringView(u"×·⋅∙∗").contains(letter))
            letter = '*';
        else if (QStringView(u"÷∕⁄").contains(letter))
            letter = '/';
        else if (letter.unicode() < 128)
            letter = letter.toLower();
    }
    return text;
}

QStringList knownNames(const Vocabulary& vocabulary) {
    QStringList names = vocabulary.variables;
    if (vocabulary.hasRandom)
        names << "random";
    for (const Constant& constant : constants())
        names << constant.name;
    for (const Function& function : functions())
        names << function.name;
    return names;
}

class Tokenizer {
public:
    Tokenizer(const QString& typed, const Vocabulary& vocabulary)
        : typed_(typed), plain_(withPlainCharacters(typed)), vocabulary_(vocabulary) {}

    std::vector<Token> read() {
        while (at_ < plain_.size()) {
            if (plain_[at_].isSpace())
                ++at_;
            else if (!readNumber() && !readWord() && !readSuperscript() && !readSign())
                refuseCharacter();
        }
        add(Token::Type::End, {}, 0);
        return tokens_;
    }

private:
    void add(Token::Type type, const QString& text, qsizetype length) {
        tokens_.push_back({type, text, at_, at_ + static_cast<int>(length)});
        at_ = tokens_.back().end;
    }

    [[nodiscard]] QString ahead(const QRegularExpression& pattern) const {
        return pattern
            .match(plain_, at_, QRegularExpression::NormalMatch,
                   QRegularExpression::AnchorAtOffsetMatchOption)
            .captured();
    }

    bool readNumber() {
        static const QRegularExpression number(R"((\d+\.?\d*|\.\d+)(e[-+]?\d+)?)");
        static const QRegularExpression brokenExponent(R"([\d.]+(e\s*[-+]\s*\d+|\s+e[-+]\d+|e[-+]\w*))");
        const QString digits = ahead(number);
        if (digits.isEmpty())
            return false;
        if (std::isinf(digits.toDouble()))
            refuseAt(at_, digits + " is too large a number");
        if (const QString broken = ahead(brokenExponent); !broken.isEmpty() && !digits.contains('e'))
            refuseAt(at_ + static_cast<int>(broken.indexOf('e')),
                     QString("\"%1\" is ambiguous; write a power of ten without spaces, as in %2e-3, or "
                             "%2*e for a multiple of e")
                         .arg(broken, digits));
        add(Token::Type::Number, digits, digits.size());
        return true;
    }

    bool readWord() {
        static const QRegularExpression letters(R"([a-z_][a-z_\d]*|π)");
        const QString word = ahead(letters);
        if (word.isEmpty())
            return false;
        if (word == "and" || word == "or" || word == "not")
            add(Token::Type::Sign, word == "and" ? "&&" : word == "or" ? "||" : word, word.size());
        else if (word == u"π")
            add(Token::Type::Value, "pi", 1);
        else
            readNames(word);
        return true;
    }

    /// A word may be several names run together, as in "2xy" and "xsin(y)". The longest name wins.
    void readNames(const QString& word) {
        const int start = at_;
        for (QString rest = word; !rest.isEmpty();) {
            QString name = rest;
            while (!name.isEmpty() && !vocabulary_.isValue(name) && vocabulary_.findFunction(name) == nullptr)
                name.chop(1);
            if (at_ > start && rest.front().isDigit() && tokens_.back().type == Token::Type::Value)
                refuseAt(at_, QString("\"%1\" is ambiguous; write %2*%3 or %2^%3")
                                  .arg(word, word.chopped(rest.size()), rest));
            // Too many words begin with an e for it to count as a factor there.
            if (name.isEmpty() || (name == "e" && rest != "e"))
                refuseWord(word, start);
            add(vocabulary_.isValue(name) ? Token::Type::Value : Token::Type::Function, name, name.size());
            rest.remove(0, name.size());
        }
    }

    [[noreturn]] void refuseWord(const QString& word, int start) const {
        const bool afterNumber = !tokens_.empty() && tokens_.back().type == Token::Type::Number;
        QString cause = QString("there is no name \"%1\"").arg(word.left(40));
        if (word.size() > 2)
            cause += QString("; the nearest is \"%1\"").arg(nearestWord(word, knownNames(vocabulary_)));
        refuseAt(start, afterNumber ? cause + "; if it is a unit, leave it out" : cause);
    }

    bool readSuperscript() {
        static const QRegularExpression raised("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+");
        QString exponent = ahead(raised);
        for (QChar& letter : exponent)
            letter = letter == u'⁻' ? QChar('-') : QChar('0' + letter.digitValue());
        if (!exponent.isEmpty())
            add(Token::Type::Superscript, exponent, exponent.size());
        return !exponent.isEmpty();
    }

    bool readSign() {
        static const QRegularExpression signs(R"(\*\*|[<>=!~]=|<>|&&|\|\||[-+*/^()<>=?:,!&≤≥≠⩽⩾∧∨¬√])");
        static const QHash<QString, QString> usual{
            {"**", "^"}, {"=", "=="}, {"<>", "!="}, {"~=", "!="}, {"≠", "!="}, {"≤", "<="}, {"⩽", "<="},
            {"≥", ">="}, {"⩾", ">="}, {"&", "&&"},  {"∧", "&&"},  {"∨", "||"}, {"¬", "!"}};
        const QString sign = ahead(signs);
        if (!sign.isEmpty())
            add(Token::Type::Sign, usual.value(sign, sign), sign.size());
        return !sign.isEmpty();
    }

    [[noreturn]] void refuseCharacter() const {
        static const std::array<std::pair<QString, QString>, 5> remedies{
            {{"|", "; write abs(x) for a magnitude, and \"or\" between conditions"},
             {"%", "; write mod(a, b) for a remainder, and 0.05 for 5%"},
             {"[]{}", "; write round brackets"},
             {";", "; write commas between arguments, and decimal points in numbers"},
             {"°", "; leave units out, and give angles in radians"}}};
        QString cause =
            QString("\"%1\" has no meaning here").arg(typed_.mid(at_, typed_[at_].isHighSurrogate() ? 2 : 1));
        for (const auto& [characters, remedy] : remedies)
            if (characters.contains(typed_[at_]))
                cause += remedy;
        refuseAt(at_, cause);
    }

    QString typed_;
    QString plain_;
    const Vocabulary& vocabulary_;
    int at_ = 0;
    std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokensOf(const QString& typed, const Vocabulary& vocabulary) {
    return Tokenizer(typed, vocabulary).read();
}

void refuseAt(int position, const QString& cause) {
    throw FormulaError(cause, position);
}

} // namespace warpfield::formula
