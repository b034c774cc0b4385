#include "engine/simulations/kernel/formulas.h"

#include "engine/core/formula.h"
#include "engine/core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield::workshop {

Quantities sideVariables(Size size, simt::Dim3 block) {
    return {{"nx", size.x}, {"ny", size.y}, {"bx", block.x}, {"by", block.y}, {"bz", block.z}};
}

Quantities launchVariables(Size size, simt::Dim3 block, simt::Dim3 grid) {
    Quantities variables = sideVariables(size, block);
    variables.merge({{"gx", grid.x}, {"gy", grid.y}, {"gz", grid.z}});
    return variables;
}

std::vector<double> valuesOf(const Quantities& variables) {
    std::vector<double> values;
    std::ranges::transform(variables, std::back_inserter(values), &Quantity::number);
    return values;
}

double evaluate(const QString& formula, const Quantities& variables) {
    try {
        return Formula(formula.trimmed(), variables.names())(valuesOf(variables));
    } catch (const FormulaError& error) {
        refuse(error.what()); // Its position counts within one part of what was typed, and would mislead.
    }
}

qint64 evaluateWhole(const QString& formula, const Quantities& variables, qint64 lowest, qint64 highest) {
    const double value = std::floor(evaluate(formula, variables));
    if (value >= static_cast<double>(lowest) && value <= static_cast<double>(highest))
        return static_cast<qint64>(value);
    refuse(QString("\"%1\" is %2 at size %3x%4, but must be from %5 to %6")
               .arg(formula.trimmed(), std::isnan(value) ? "no number" : exactText(value),
                    variables.text("nx"), variables.text("ny"), countText(lowest), countText(highest)));
}

QStringList gridFormulas(const QString& text) {
    static const QRegularExpression between("×|(?<![A-Za-z_])[xX]"); // Not the x of nx or max.
    QStringList formulas = text.split(between);
    if (formulas.size() > 3)
        refuse(QString("\"%1\" has %2 sides, but a grid has at most three")
                   .arg(text, countText(formulas.size())));
    return formulas;
}

QString sizeText(Size size) {
    return QString("%1x%2").arg(size.x).arg(size.y);
}

QString sidesText(simt::Dim3 sides) {
    const QStringList all{QString::number(sides.x), QString::number(sides.y), QString::number(sides.z)};
    return all.first(sides.z > 1 ? 3 : sides.y > 1 ? 2 : 1).join('x');
}

} // namespace warpfield::workshop
