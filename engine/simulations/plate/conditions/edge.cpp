#include "engine/simulations/plate/conditions/edge.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/conditions/plate_formula.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

/// The formula from `start` up to `end`, without a comma or a plus sign that joins it to the next term.
Term edgeTerm(const QString& keyword, const QString& text, qsizetype start, qsizetype end) {
    static const QRegularExpression joint(R"(\s*[,;+]?\s*\z)");
    QString formula = text.sliced(start, end - start);
    formula.truncate(formula.indexOf(joint));
    if (formula.isEmpty())
        refuse(keyword + " needs a value after its equals sign");
    try {
        formulaOnPlate(formula);
    } catch (const FormulaError& error) {
        throw FormulaError(error.cause, error.position + static_cast<int>(start),
                           QString(error.what()).chopped(error.cause.size()));
    }
    return {keyword, formula};
}

/// "convektion=25" would otherwise be refused as a formula, with a message about variables.
void refuseMisspeltKeyword(const QString& text) {
    static const QRegularExpression word(R"(\b([A-Za-z]{3,})\s*=(?!=))");
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        if (const QString name = match.captured(1).toLower(); !surroundingsKeywords().contains(name)) {
            try {
                formulaOnPlate(name);
            } catch (const FormulaError&) {
                throw FormulaError(
                    QString("\"%1\" is not a word of an edge. Give a temperature, insulated, or "
                            "any of flux=F, convection=H and radiation=E with ambient=T")
                        .arg(name.left(80)),
                    static_cast<int>(match.capturedStart(1)));
            }
        }
}

} // namespace

EdgeCondition parseEdge(const QString& text) {
    static const QRegularExpression keyword("\\b(" + surroundingsKeywords().join('|') + ")\\s*=\\s*",
                                            QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longestEdge = 20'000;
    if (text.trimmed().toLower() == insulatedEdge)
        return {};
    if (text.size() <= longestEdge)
        refuseMisspeltKeyword(text);
    QRegularExpressionMatch match = keyword.match(text);
    if (!match.hasMatch() || text.size() > longestEdge) {
        formulaOnPlate(text);
        return {.temperature = text.trimmed()};
    }
    if (!text.first(match.capturedStart()).trimmed().isEmpty())
        refuse(
            QString("an edge that is held or insulated cannot also have %1; leave out what stands before it")
                .arg(match.captured(1).toLower()));

    std::vector<Term> terms;
    while (match.hasMatch()) {
        const QRegularExpressionMatch next = keyword.match(text, match.capturedEnd());
        terms.push_back(edgeTerm(match.captured(1).toLower(), text, match.capturedEnd(),
                                 next.hasMatch() ? next.capturedStart() : text.size()));
        match = next;
    }
    return {.surroundings = surroundingsOf(terms)};
}

QString edgeText(const EdgeCondition& edge) {
    return edge.insulated() ? insulatedEdge
           : edge.held()    ? edge.temperature
                            : termsText(termsOf(edge.surroundings));
}

} // namespace warpfield
