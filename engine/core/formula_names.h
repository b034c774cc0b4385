// Every name that a formula may use, but for the words and, or and not.
#pragma once

#include <QStringList>

#include <vector>

namespace warpfield::formula {

struct Constant {
    const char* name;
    double value;
};

struct Function {
    static constexpr int many = 0;

    const char* name;
    int arguments = 1;
    /// With neither of these, muParser has the function already, or it is spelled as an operator.
    double (*ofOne)(double) = nullptr;
    double (*ofTwo)(double, double) = nullptr;
};

const std::vector<Constant>& constants();
const std::vector<Function>& functions();

/// The names that depend on what a formula is for.
struct Vocabulary {
    QStringList variables{"x", "y", "z"}; ///< In the order in which a Formula takes their values.
    bool hasRandom = false;               ///< Whether there is a function random(low, high).
    QString slack{}; ///< If there is one: the hidden variable by which the sides of "=" may differ.

    /// Whether it names a variable or a constant.
    [[nodiscard]] bool isValue(const QString& name) const;
    /// Null if there is none.
    [[nodiscard]] const Function* findFunction(const QString& name) const;
};

} // namespace warpfield::formula
