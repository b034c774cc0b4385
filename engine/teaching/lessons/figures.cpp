#include "engine/teaching/lessons/figures.h"

#include "engine/core/text.h"
#include "engine/teaching/lessons/prose.h"

#include <QRegularExpression>

#include <muParser.h>

#include <cmath>
#include <numbers>

namespace warpfield {
namespace {

/// The expression, and how to spell its value.
const QRegularExpression& figurePattern() {
    static const QRegularExpression pattern(R"(\{\s*([^{}]*?)\s*(?:\|\s*(time|bytes|percent)\s*)?\})");
    return pattern;
}

/// `lookUp` gives the value of each name in it.
double evaluate(const QString& expression, const std::function<double(const QString&)>& lookUp) {
    // muParser would assign to the name, and the claim would hold whatever the run did.
    static const QRegularExpression assignment(R"((?<![<>=!])=(?!=))");
    if (expression.contains(assignment))
        refuse(QString("\"%1\" has a single =; compare with ==").arg(expression));
    try {
        mu::Parser parser;
        parser.DefineNameChars((parser.ValidNameChars() + std::string(".")).c_str());
        parser.DefineConst("pi", std::numbers::pi);
        parser.SetExpr(expression.toStdString());
        for (const auto& used : mu::varmap_type(parser.GetUsedVar()))
            parser.DefineConst(used.first, lookUp(QString::fromStdString(used.first)));
        const double value = parser.Eval();
        if (parser.GetNumResults() > 1)
            refuse(QString("\"%1\" has a comma outside a function; write a decimal point, or &&")
                       .arg(expression));
        return value;
    } catch (const mu::ParserError& error) {
        refuse(QString("\"%1\" cannot be worked out: %2")
                   .arg(expression.left(200),
                        QString::fromStdString(error.GetMsg()).remove(QRegularExpression(R"(\.$)"))));
    }
}

QStringList namesIn(const QString& expression) {
    QStringList names;
    evaluate(expression, [&](const QString& name) {
        names << name;
        return 1.0;
    });
    return names;
}

double numberFor(const QString& name, const Quantities& figures) {
    const Quantity* figure = figures.find(name);
    if (figure == nullptr)
        refuse(QString("the run has no figure \"%1\"; the nearest is \"%2\"")
                   .arg(name, nearestWord(name, figures.sortedByName().names())));
    if (figure->isWord()) // A checksum can only be compared, and 52 bits of a hash serve for that.
        return static_cast<double>(qHash(figure->text(), 0) >> 12);
    if (!std::isfinite(figure->number()))
        refuse(QString("this run does not know its \"%1\"").arg(name));
    return figure->number();
}

QString spelled(double value, const QString& form) {
    if (form == "time")
        return durationText(value);
    if (form == "bytes")
        return bytesText(value);
    if (form == "percent")
        return spelled(100 * value, {}) + '%';
    return value == std::floor(value) && std::abs(value) < 1e15 ? countText(std::llround(value))
                                                                : roundedText(value);
}

/// None if the braces of some code hold no expression.
QStringList namesInCode(const QString& braced) {
    try {
        return namesIn(braced);
    } catch (const InputError&) {
        return {};
    }
}

/// Puts what `spell` returns in the place of each pair of braces among the words or in a line of code.
QString replaceFigures(const QString& prose,
                       const std::function<QString(const QRegularExpressionMatch&, bool inCode)>& spell) {
    QString filled;
    for (const ProsePiece& piece : piecesOf(prose)) {
        const bool inCode = piece.kind == ProsePiece::Kind::Code;
        qsizetype done = 0;
        if (inCode || piece.kind == ProsePiece::Kind::Words)
            for (const QRegularExpressionMatch& match : figurePattern().globalMatch(piece.text)) {
                filled += piece.text.mid(done, match.capturedStart() - done) + spell(match, inCode);
                done = match.capturedEnd();
            }
        filled += piece.text.mid(done);
    }
    return filled;
}

QStringList expressionsIn(const QString& prose, bool ofCode) {
    QStringList expressions;
    replaceFigures(prose, [&](const QRegularExpressionMatch& match, bool inCode) {
        if (inCode == ofCode)
            expressions << match.captured(1);
        return QString();
    });
    return expressions;
}

} // namespace

QStringList figuresInClaim(const QString& claim) {
    if (claim.isEmpty())
        return {};
    QStringList names = namesIn(claim);
    if (names.empty())
        refuse(QString("\"%1\" uses no figure of the run").arg(claim));
    return names;
}

QStringList figuresInProse(const QString& prose) {
    QStringList names;
    for (const QString& expression : expressionsIn(prose, false))
        names << namesIn(expression);
    return names;
}

QStringList possibleFiguresInCode(const QString& prose) {
    QStringList names;
    for (const QString& braced : expressionsIn(prose, true))
        names << namesInCode(braced);
    return names;
}

QString firstFigure(const QString& prose) {
    return expressionsIn(prose, false).value(0);
}

double valueOf(const QString& expression, const Quantities& figures) {
    return evaluate(expression, [&](const QString& name) { return numberFor(name, figures); });
}

bool holds(const QString& claim, const Quantities& figures) {
    const double value = valueOf(claim, figures);
    if (value != 0 && value != 1)
        refuse(QString("\"%1\" is the number %2, not a comparison").arg(claim, roundedText(value)));
    return value == 1;
}

QString withFigures(const QString& prose, const Quantities& figures) {
    return replaceFigures(prose, [&](const QRegularExpressionMatch& match, bool inCode) {
        const QString expression = match.captured(1);
        if (const QStringList names = inCode ? namesInCode(expression) : QStringList();
            inCode &&
            (names.empty() || !std::ranges::all_of(names, std::bind_front(&Quantities::contains, &figures))))
            return match.captured();
        const Quantity* figure = figures.find(expression);
        return figure != nullptr && figure->isWord()
                   ? figure->text()
                   : spelled(valueOf(expression, figures), match.captured(2));
    });
}

QString figuresText(const QString& claim, const Quantities& figures, Rounding rounding) {
    const auto valueIn = [&](const QString& name) {
        if (rounding == Rounding::ForReading)
            return withFigures('{' + name + '}', figures);
        return figures.hasNumber(name) ? QString::number(figures.number(name), 'g', 7) : figures.text(name);
    };
    QStringList parts;
    for (const QString& name : figuresInClaim(claim))
        parts << name + " = " + valueIn(name);
    return parts.join(", ");
}

QString withoutFigures(const QString& prose) {
    return replaceFigures(prose, [](const QRegularExpressionMatch& match, bool inCode) {
        return inCode ? match.captured() : QString("…");
    });
}

} // namespace warpfield
