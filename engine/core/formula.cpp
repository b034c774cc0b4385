#include "engine/core/formula.h"

#include "engine/core/formula_names.h"
#include "engine/core/formula_spelling.h"

#include <muParser.h>

#include <array>

namespace warpfield {

namespace {

constexpr int longestFormula = 4000;
constexpr int deepestBrackets = 100;

void checkExtent(const QString& text) {
    if (text.size() > longestFormula)
        throw FormulaError(
            QString("the formula is longer than the limit of %1 characters").arg(longestFormula),
            longestFormula);
    for (int at = 0, depth = 0; at < text.size(); ++at) {
        depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
        if (depth > deepestBrackets)
            throw FormulaError(
                QString("the formula's brackets nest deeper than the limit of %1").arg(deepestBrackets), at);
    }
}

/// What a message says before the cause. A long list of variables would only hide that.
QString preambleFor(const QString& text, const QStringList& variables) {
    constexpr int mostListed = 16;
    return QString("\"%1\" is not a formula%2: ")
        .arg(text.left(200), variables.size() > mostListed ? "" : " in " + variables.join(", ") + " and pi");
}

} // namespace

struct Formula::Parser {
    Parser(QString text, const QStringList& variables, std::function<double()> uniform = {})
        : spelled(std::move(text)), variables(variables), values(variables.size()) {
        for (int at = 0; at < variables.size(); ++at)
            expression.DefineVar(variables[at].toStdString(), &values[at]);
        if (uniform)
            expression.DefineFunUserData("random", random, this, /*may be folded*/ false);
        for (const formula::Constant& constant : formula::constants())
            expression.DefineConst(constant.name, constant.value);
        for (const formula::Function& function : formula::functions()) {
            if (function.ofOne != nullptr)
                expression.DefineFun(function.name, function.ofOne);
            if (function.ofTwo != nullptr)
                expression.DefineFun(function.name, function.ofTwo);
        }
        expression.SetExpr(spelled.toStdString());
        expression.Eval();
        if (uniform)
            draw = std::move(uniform); // Only now, so that the trial above uses up no number.
    }

    static double random(void* parser, double low, double high) {
        return low + (high - low) * static_cast<Parser*>(parser)->draw();
    }

    QString spelled;
    QStringList variables;
    std::vector<double> values;
    std::function<double()> draw = [] { return 0.0; };
    mu::Parser expression;
};

Formula::Formula(const QString& text) : Formula(text, formula::Vocabulary().variables) {}

Formula::Formula(const QString& text, const QStringList& variables, const std::function<double()>& uniform)
    : Formula(text, formula::Vocabulary{variables, uniform != nullptr}, uniform) {}

Formula Formula::withSlack(const QString& text, const QStringList& variables) {
    return {text, formula::Vocabulary{.variables = variables, .slack = "slack"}, {}};
}

Formula::Formula(const QString& text, const formula::Vocabulary& vocabulary,
                 const std::function<double()>& uniform) {
    checkExtent(text);
    const QStringList& variables = vocabulary.variables;
    const QStringList hidden = vocabulary.slack.isEmpty() ? QStringList() : QStringList(vocabulary.slack);
    try {
        const QString spelled = formula::spelledForMuParser(text, vocabulary);
        parser_ = std::make_unique<Parser>(spelled, variables + hidden, uniform);
    } catch (const FormulaError& error) {
        throw FormulaError(error.cause, error.position, preambleFor(text, variables));
    } catch (const mu::ParserError& error) {
        throw FormulaError(QString::fromStdString(error.GetMsg()), 0, preambleFor(text, variables));
    }
}

Formula::Formula(std::unique_ptr<Parser> parser) : parser_(std::move(parser)) {}
Formula::Formula(Formula&& other) noexcept = default;
Formula::~Formula() = default;

double Formula::operator()(double x, double y, double z) const {
    return (*this)(std::array{x, y, z});
}

double Formula::operator()(std::span<const double> values) const {
    std::ranges::copy(values, parser_->values.begin());
    return parser_->expression.Eval();
}

bool Formula::uses(const char* variable) const {
    return parser_->expression.GetUsedVar().contains(variable);
}

std::vector<Formula> Formula::factors() const {
    const QStringList texts = formula::spelledFactors(parser_->spelled);
    std::vector<Formula> factors;
    factors.reserve(texts.size());
    for (const QString& text : texts)
        factors.push_back(Formula(std::make_unique<Parser>(text, parser_->variables)));
    return factors;
}

} // namespace warpfield
