#include "engine/simulations/plate/drawing/ink_text.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/conditions/materials.h"
#include "engine/simulations/plate/conditions/plate_formula.h"
#include "engine/simulations/plate/settings.h"

#include <QRegularExpression>

#include <set>

namespace warpfield {
namespace {

using InkKind = ShapeInk::Kind;

QRegularExpressionMatch matchAt(const QRegularExpression& pattern, const QString& text, qsizetype at) {
    return pattern.match(text, at, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption);
}

/// Where the value that starts at `start` ends.
qsizetype endOfInkValue(const QString& text, qsizetype start) {
    static const QRegularExpression bridge(R"(\s*,\s*(?=[-+.\d])|\s+(?:[-+*/^<>]|[<>=!]=)\s+)");
    if (start < text.size() && (text[start] == '"' || text[start] == '\'')) {
        const qsizetype close = text.indexOf(text[start], start + 1);
        if (close < 0)
            refuse("a quotation mark is never closed");
        return close + 1;
    }
    // Brackets may also part the words of a shape, as in fixed=1(0.5,0.5). That is no product.
    static const QRegularExpression numberBeforeGeometry(
        R"([-+]?[\d.,]+(e[-+]?\d+)?(?=[(\s]*\(\s*([-+.\de]+\s*,|(brush|line|rectangle|circle|filled|width|radius)\b)))",
        QRegularExpression::CaseInsensitiveOption);
    if (const auto number = matchAt(numberBeforeGeometry, text, start); number.hasMatch())
        return number.capturedEnd();
    qsizetype at = start;
    for (int depth = 0; at < text.size(); ++at) {
        if (depth == 0 && (text[at].isSpace() || text[at] == ',')) {
            const auto match = matchAt(bridge, text, at);
            if (!match.hasMatch())
                break;
            at = match.capturedEnd() - 1;
        } else if (text[at] == '(') {
            ++depth;
        } else if (text[at] == ')' && --depth < 0) {
            break;
        }
    }
    return at;
}

/// A number is kept in its shortest spelling, and any other formula so that it reads back as one value.
QString checkedInkFormula(const Term& term) {
    static const QRegularExpression numeral(R"(^[-+]?[\d.,\s]+(e[-+]?\d+)?\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    if (term.formula.isEmpty())
        refuse(QString("%1 needs a value, as in %1=1").arg(term.keyword));
    if (term.formula.contains(numeral))
        return exactText(
            parseNumber(QString(term.formula).remove(' '), -largestPlateValue, largestPlateValue));
    formulaOnPlate(term.formula);
    if (term.formula.contains(';'))
        refuse("a semicolon ends a shape, so a formula in an ink has commas between its arguments");
    if ((term.keyword == "conductivity" || term.keyword == "capacity") && usesTime(term.formula))
        refuse(QString("a %1 cannot vary in time").arg(term.keyword));
    const QString formula = term.formula.simplified();
    return endOfInkValue(formula, 0) == formula.size() ? formula : '(' + formula + ')';
}

InkKind kindOfInkTerm(const QString& keyword) {
    if (surroundingsKeywords().contains(keyword))
        return InkKind::Fluid;
    const qsizetype plain = QStringList{"erase", "fixed", "insulator", "source"}.indexOf(keyword);
    return plain >= 0 ? static_cast<InkKind>(plain) : InkKind::Material;
}

InkKind kindOfInk(const std::vector<Term>& terms) {
    std::set<InkKind> kinds;
    QStringList keywords;
    for (const Term& term : terms) {
        if (keywords.contains(term.keyword) && term.keyword != "ambient")
            refuse(QString("a shape names one ink, but %1 is given twice").arg(term.keyword));
        keywords << term.keyword;
        kinds.insert(kindOfInkTerm(term.keyword));
    }
    if (kinds.contains(InkKind::Material))
        kinds.erase(InkKind::Source);
    if (kinds.size() != 1)
        refuse("a shape names one of erase, fixed, insulator, source, material, conductivity and convection");
    return *kinds.begin();
}

} // namespace

const QStringList& inkKeywords() {
    static const QStringList keywords =
        QStringList{"fixed", "source", "material", "conductivity", "capacity"} + surroundingsKeywords();
    return keywords;
}

std::vector<Term> takeInkTerms(QString& text) {
    static const QRegularExpression keyword("\\b(name|" + inkKeywords().join('|') + ")\\s*=\\s*",
                                            QRegularExpression::CaseInsensitiveOption);
    constexpr std::size_t mostTerms = 16;
    std::vector<Term> terms;
    for (auto match = keyword.match(text); match.hasMatch(); match = keyword.match(text)) {
        if (terms.size() == mostTerms)
            refuse("a shape names one ink, and a semicolon parts it from the next shape");
        const qsizetype end = endOfInkValue(text, match.capturedEnd());
        const QString value = text.sliced(match.capturedEnd(), end - match.capturedEnd());
        const bool quoted = value.startsWith('"') || value.startsWith('\'');
        terms.push_back({match.captured(1).toLower(), quoted ? value.sliced(1).chopped(1).trimmed() : value});
        const bool comma = end < text.size() && text[end] == ',';
        text = text.first(match.capturedStart()) + ' ' + text.sliced(comma ? end + 1 : end);
    }
    return terms;
}

ShapeInk inkOf(const std::vector<Term>& terms) {
    ShapeInk ink{.kind = kindOfInk(terms)};
    std::vector<Term> fluid;
    for (const Term& term : terms) {
        if (term.keyword == "material")
            ink.material = findMaterial(term.formula).name;
        else if (term.keyword == "conductivity")
            ink.conductivity = checkedInkFormula(term);
        else if (term.keyword == "capacity")
            ink.capacity = checkedInkFormula(term);
        else if (term.keyword == "fixed" || term.keyword == "source")
            ink.value = checkedInkFormula(term);
        else if (ink.kind == InkKind::Fluid)
            fluid.push_back({term.keyword, checkedInkFormula(term)});
    }
    ink.fluid = surroundingsOf(fluid);
    if (ink.kind == InkKind::Material && ink.material.isEmpty() && ink.conductivity.isEmpty())
        refuse("a capacity needs conductivity=K or material=NAME beside it");
    return ink;
}

ShapeInk parseInk(QString text) {
    std::vector<Term> terms = takeInkTerms(text);
    for (const QString& word : text.simplified().toLower().split(' ', Qt::SkipEmptyParts)) {
        if (word != "erase" && word != "insulator")
            refuse(QString("\"%1\" is not part of an ink").arg(word.left(80)));
        terms.push_back({word, {}});
    }
    if (std::ranges::count(terms, "name", &Term::keyword) > 0)
        refuse("a name belongs to a shape, and not to its ink");
    return inkOf(terms);
}

QString inkText(const ShapeInk& ink) {
    if (ink.kind == InkKind::Erase || ink.kind == InkKind::Insulator)
        return ink.kind == InkKind::Erase ? "erase" : "insulator";
    if (ink.kind == InkKind::Fluid)
        return termsText(termsOf(ink.fluid));
    std::vector<Term> terms{{"material", ink.material},
                            {"conductivity", ink.conductivity},
                            {"capacity", ink.capacity},
                            {ink.kind == InkKind::Fixed ? "fixed" : "source", ink.value}};
    std::erase_if(terms, [](const Term& term) { return term.formula.isEmpty(); });
    return termsText(terms);
}

void checkShapeName(const QString& name) {
    static const QRegularExpression taken(R"(^(left|right|top|bottom|fixed|shape\d+)\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unfit(R"([;"\p{Cc}]|^\s|\s\z)");
    constexpr int longestName = 60;
    if (name.size() > longestName)
        refuse(QString("a name has at most %1 characters").arg(longestName));
    if (name.contains(unfit))
        refuse("a name has no semicolon or double quotation mark, and no space at either end");
    if (name.contains(taken))
        refuse(QString("results use the name \"%1\" for something else, so choose another").arg(name));
}

} // namespace warpfield
