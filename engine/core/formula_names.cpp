#include "engine/core/formula_names.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace warpfield::formula {
namespace {

/// Has the sign of the divisor, so that a pattern repeats through zero.
double modulo(double dividend, double divisor) {
    const double rest = std::fmod(dividend, divisor);
    if (rest == 0)
        return 0;
    return (rest < 0) == (divisor < 0) ? rest : rest + divisor;
}

} // namespace

const std::vector<Constant>& constants() {
    static const std::vector<Constant> all{{"pi", std::numbers::pi}, {"e", std::numbers::e}};
    return all;
}

const std::vector<Function>& functions() {
    static const std::vector<Function> all{
        {"sin"},
        {"cos"},
        {"tan"},
        {"asin"},
        {"acos"},
        {"atan"},
        {"atan2", 2},
        {"arcsin", 1, [](double value) { return std::asin(value); }},
        {"arccos", 1, [](double value) { return std::acos(value); }},
        {"arctan", 1, [](double value) { return std::atan(value); }},
        {"sinh"},
        {"cosh"},
        {"tanh"},
        {"asinh"},
        {"acosh"},
        {"atanh"},
        {"exp"},
        {"ln"},
        {"log"},
        {"log2"},
        {"log10"},
        {"sqrt"},
        {"cbrt", 1, [](double value) { return std::cbrt(value); }},
        {"pow", 2},
        {"hypot", 2, nullptr, [](double a, double b) { return std::hypot(a, b); }},
        {"erf", 1, [](double value) { return std::erf(value); }},
        {"erfc", 1, [](double value) { return std::erfc(value); }},
        {"abs"},
        {"sign"},
        {"rint"},
        {"round", 1, [](double value) { return std::round(value); }},
        {"floor", 1, [](double value) { return std::floor(value); }},
        {"ceil", 1, [](double value) { return std::ceil(value); }},
        {"trunc", 1, [](double value) { return std::trunc(value); }},
        {"mod", 2, nullptr, modulo},
        {"min", Function::many},
        {"max", Function::many},
        {"sum", Function::many},
        {"avg", Function::many},
        {"if", 3},
    };
    return all;
}

bool Vocabulary::isValue(const QString& name) const {
    // The last two are muParser's own.
    return variables.contains(name) ||
           std::ranges::any_of(constants(), [&](const Constant& known) { return name == known.name; }) ||
           name == "_pi" || name == "_e";
}

const Function* Vocabulary::findFunction(const QString& name) const {
    static const Function random{"random", 2};
    if (hasRandom && name == random.name)
        return &random;
    const auto found =
        std::ranges::find_if(functions(), [&](const Function& known) { return name == known.name; });
    return found == functions().end() ? nullptr : &*found;
}

} // namespace warpfield::formula
