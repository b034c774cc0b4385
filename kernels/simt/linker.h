// Gives the variables and functions of a module their addresses. Only what the kernel can reach gets one, so
// other kernels of the file cost nothing, and cannot be the cause of a refusal.
#pragma once

#include "kernels/simt/memory.h"
#include "kernels/simt/program.h"
#include "kernels/simt/ptx/syntax.h"

#include <unordered_map>

namespace warpfield::simt {

class Linker {
public:
    /// A function that has been named, and the line of the user's source that first named it.
    struct Wanted {
        const ptx::Function* syntax;
        int line;
    };

    Linker(const ptx::Module& module, Memory& memory);

    /// Of a variable or function of the module. None if there is no such name.
    std::optional<std::uint64_t> addressOf(std::string_view name, int line);
    /// Of a variable in global, shared or constant memory.
    std::uint64_t addressOf(const ptx::Variable& variable, int line);
    /// In the order of their numbers. It grows as their names are met.
    [[nodiscard]] const std::vector<Wanted>& functions() const { return wanted_; }
    /// Gives the variables that have an address their first values, which may name further ones.
    void initialiseVariables();

private:
    struct Uninitialised {
        const ptx::Variable* variable;
        Array* array;
        int line;
    };

    Memory& memory_;
    int sourceFile_;
    std::unordered_map<std::string_view, const ptx::Variable*> variables_;
    std::unordered_map<std::string_view, const ptx::Function*> functions_;
    std::unordered_map<const ptx::Variable*, std::uint64_t> addresses_;
    std::map<std::pair<const ptx::Function*, int>, std::uint64_t> copies_;
    std::vector<Wanted> wanted_;
    std::vector<Uninitialised> uninitialised_;
};

/// The bits of a number in the PTX, as a value of so many bytes. A float and a double become each other.
std::uint64_t bitsOfNumber(const ptx::Operand& number, int bytes);

} // namespace warpfield::simt
