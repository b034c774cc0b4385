// Cuts a formula into numbers, names and signs, each in one spelling.
#pragma once

#include "engine/core/formula_names.h"

#include <vector>

namespace warpfield::formula {

struct Token {
    enum class Type : unsigned char { Number, Value, Function, Superscript, Sign, End };

    Type type = Type::End;
    QString text;  ///< In ASCII: "<=" for ≤, "&&" for and, "-1" for ⁻¹. Only √ stays as it is.
    int start = 0; ///< In the text as it was typed.
    int end = 0;
};

/// The last token is an End. Throws FormulaError.
std::vector<Token> tokensOf(const QString& typed, const Vocabulary& vocabulary);

/// Throws FormulaError.
[[noreturn]] void refuseAt(int position, const QString& cause);

} // namespace warpfield::formula
