// PTX as it is written, before its names and operations mean anything. All text points into the PTX.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace warpfield::simt::ptx {

struct Operand {
    enum class Kind {
        Name,    ///< A register, variable, function or label, plus `number`.
        Integer, ///< `number`.
        Single,  ///< `number` has the bits of a float.
        Double,  ///< `number` has the bits of a double.
        Address, ///< [name + number], where the name may be missing.
        List,    ///< {a, b}, (a, b) or a|b.
    };

    Kind kind = Kind::Name;
    std::string_view name{};
    std::uint64_t number = 0;
    bool negated = false; ///< !p
    std::vector<Operand> parts{};
};

/// A pair of braces in a function is a scope. The function itself is scope 0.
using Scope = int;

struct SourcePlace {
    int file = -1;
    int line = 0;
};

struct Statement {
    std::string_view opcode{}; ///< With its modifiers, as in "ld.global.f32". Empty for a label.
    std::string_view label{};
    Operand guard{};                 ///< It has no name if the statement is not guarded.
    std::vector<Operand> operands{}; ///< Of a label: the targets that it lists, if any.
    Scope scope = 0;
    SourcePlace source{};
    SourcePlace inlinedAt{}; ///< The call, if it comes from a function that was inlined.
    int ptxLine = 0;

    /// Its line in `file`, or else that of its call there, or else `otherwise`.
    [[nodiscard]] int lineIn(int file, int otherwise) const {
        return source.file == file ? source.line : inlinedAt.file == file ? inlinedAt.line : otherwise;
    }
};

enum class Space { Register, Parameter, Local, Shared, Global, Constant };

struct Variable {
    Space space = Space::Register;
    std::string_view name{};
    std::string_view type{}; ///< Such as "f32".
    int elementBytes = 1;
    std::int64_t elements = 1; ///< 0 if an array has no size, as dynamic shared memory has none.
    int alignment = 1;
    std::int64_t range = 0; ///< %r<9> declares the nine registers %r0 to %r8.
    std::vector<Operand> initial{};
    Scope scope = 0;

    [[nodiscard]] std::int64_t bytes() const { return elements * elementBytes; }
};

struct Function {
    std::string_view name{};
    bool isKernel = false;
    std::vector<Variable> results{};
    std::vector<Variable> parameters{};
    std::int64_t mostThreads = 0; ///< From __launch_bounds__; 0 if there is no such limit.

    std::vector<Scope> outerScopes{0}; ///< For each scope, the one around it.
    std::vector<Variable> variables{};
    std::vector<Statement> statements{};
};

struct Module {
    std::vector<Variable> variables;
    std::vector<Function> functions; ///< Those that have a body.
    int sourceFile = 1;              ///< The number of the user's file.
};

/// Throws InputError, which names the line of the PTX.
Module read(std::string_view text);

} // namespace warpfield::simt::ptx
