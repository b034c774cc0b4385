// What the names in one function stand for: registers, addresses and parameters.
#pragma once

#include "kernels/simt/linker.h"

namespace warpfield::simt {

/// A register, or a number or address that is kept in one.
struct Value {
    Slot slot = noSlot;
    bool wide = false; ///< It has 64 bits.
};

class Names {
public:
    /// Function 0 is the kernel. Refuses arguments that do not fit it.
    Names(const ptx::Function& syntax, Function& function, Linker& linker, const Memory& memory);

    Slot temporary(bool wide);
    Slot preset(const Preset& preset);
    Slot number(std::uint64_t bits, bool wide) {
        return preset({.value = wide ? bits : bits & wholeWarp, .wide = wide});
    }
    /// Where an addition leaves its carry for the next.
    [[nodiscard]] Slot carry() const { return carry_; }

    /// None if the name is not that of a register which can be written.
    std::optional<Value> registerNamed(std::string_view name, ptx::Scope scope);
    /// A register, a special register such as %tid.x, or the address of a variable plus `offset`.
    std::optional<Value> valueNamed(std::string_view name, std::uint64_t offset, const ptx::Statement& place,
                                    int line);
    /// Null unless the name is that of one of the kernel's own parameters.
    [[nodiscard]] const Argument* argumentNamed(std::string_view name) const;
    [[nodiscard]] std::optional<ParameterBytes> parameterNamed(std::string_view name, ptx::Scope scope) const;

    /// Writes the presets into the function.
    void finish();

private:
    [[nodiscard]] const ptx::Variable* find(std::string_view name, ptx::Scope scope) const;
    ParameterBytes place(const ptx::Variable& variable);
    void bind(const std::vector<Argument>& arguments);
    std::optional<Value> specialRegister(std::string_view name);

    const ptx::Function& syntax_;
    Function& function_;
    Linker& linker_;
    const KernelLaunch& launch_;
    std::map<std::pair<ptx::Scope, std::string_view>, const ptx::Variable*> variables_;
    std::map<std::pair<const ptx::Variable*, std::string_view>, Slot> registers_;
    std::map<const ptx::Variable*, int> offsets_; ///< In the frame's local memory or its parameters.
    std::map<std::string_view, const Argument*> arguments_;
    std::map<Preset, Slot> presets_;
    Slot carry_;
};

} // namespace warpfield::simt
