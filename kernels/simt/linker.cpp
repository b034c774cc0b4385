#include "kernels/simt/linker.h"

#include "kernels/simt/ptx/mangling.h"

#include <algorithm>

namespace warpfield::simt {

std::uint64_t bitsOfNumber(const ptx::Operand& number, int bytes) {
    if (number.kind == ptx::Operand::Kind::Double && bytes == 4)
        return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(number.number)));
    if (number.kind == ptx::Operand::Kind::Single && bytes == 8)
        return std::bit_cast<std::uint64_t>(
            double{std::bit_cast<float>(static_cast<std::uint32_t>(number.number))});
    return number.number;
}

Linker::Linker(const ptx::Module& module, Memory& memory) : memory_(memory), sourceFile_(module.sourceFile) {
    for (const ptx::Variable& variable : module.variables)
        variables_[variable.name] = &variable;
    for (const ptx::Function& function : module.functions)
        functions_[function.name] = &function;
}

std::optional<std::uint64_t> Linker::addressOf(std::string_view name, int line) {
    if (const auto variable = variables_.find(name); variable != variables_.end())
        return addressOf(*variable->second, line);
    const auto function = functions_.find(name);
    if (function == functions_.end())
        return std::nullopt;
    // A function of the compiler's own has no lines, so each line that calls it gets a copy, and is charged
    // for it.
    const bool hasLines =
        std::ranges::any_of(function->second->statements, [this](const ptx::Statement& statement) {
            return statement.source.file == sourceFile_;
        });
    const auto [known, isNew] = copies_.try_emplace({function->second, hasLines ? 0 : line},
                                                    address::ofFunction(static_cast<int>(wanted_.size())));
    if (isNew)
        wanted_.push_back({function->second, line});
    return known->second;
}

std::uint64_t Linker::addressOf(const ptx::Variable& variable, int line) {
    if (const auto known = addresses_.find(&variable); known != addresses_.end())
        return known->second;
    const Array::Space space = variable.space == ptx::Space::Shared     ? Array::Space::Shared
                               : variable.space == ptx::Space::Constant ? Array::Space::Constant
                                                                        : Array::Space::Global;
    Array& array =
        memory_.declare(ptx::plainName(variable.name), space, variable.bytes(), variable.alignment);
    if (!array.isShared())
        uninitialised_.push_back({&variable, &array, line});
    return addresses_[&variable] = array.address;
}

void Linker::initialiseVariables() {
    while (!uninitialised_.empty()) {
        const auto [variable, array, line] = uninitialised_.back();
        uninitialised_.pop_back();
        std::byte* place = array->bytes.data();
        for (const ptx::Operand& value : variable->initial) {
            std::uint64_t bits = bitsOfNumber(value, variable->elementBytes);
            // A table of virtual functions may name one that is not there, and must never be called.
            if (!value.name.empty())
                bits += addressOf(value.name, line).value_or(0);
            std::memcpy(place, &bits, variable->elementBytes);
            place += variable->elementBytes;
        }
    }
}

} // namespace warpfield::simt
