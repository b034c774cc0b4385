// Turns one statement of PTX into instructions. Registers have only 32 or 64 bits here, so a statement may
// become several instructions, which widen its inputs or round its result.
#pragma once

#include "kernels/simt/names.h"
#include "kernels/simt/operations/lanewise.h"

#include <initializer_list>

namespace warpfield::simt {

constexpr bool isWide(Scalar type) {
    return bytesOf(type) == 8;
}

constexpr bool isSigned(Scalar type) {
    return type == Scalar::I8 || type == Scalar::I16 || type == Scalar::I32 || type == Scalar::I64;
}

/// These call `use` with a zero of the type in which a register holds a value of `type`.
template <typename Use>
auto withBits(Scalar type, const Use& use) {
    return isWide(type) ? use(std::uint64_t{}) : use(std::uint32_t{});
}

template <typename Use>
auto withInteger(Scalar type, const Use& use) {
    return !isSigned(type) ? withBits(type, use) : isWide(type) ? use(std::int64_t{}) : use(std::int32_t{});
}

template <typename Use>
auto withFloat(Scalar type, const Use& use) {
    return isWide(type) ? use(double{}) : use(float{});
}

class Decoding {
public:
    Decoding(const ptx::Statement& statement, int line, Names& names, BasicBlock& block);

    /// The opcode up to its first dot.
    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] bool has(std::string_view modifier) const;
    /// Every modifier must be taken, or the statement is refused.
    bool take(std::string_view modifier);
    /// The place among `modifiers` of the one that is taken, or -1.
    int takeOneOf(std::initializer_list<std::string_view> modifiers);
    /// The first of the types that are left. One of plain bits counts as unsigned.
    Scalar takeType();
    /// Names the instruction as one that the simulator lacks.
    [[noreturn]] void refuse() const;
    [[noreturn]] void refuse(const std::string& what) const;

    [[nodiscard]] std::size_t operands() const { return statement_.operands.size(); }
    [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
    /// The parts of an operand that is a list, or else the operand alone.
    [[nodiscard]] std::span<const ptx::Operand> parts(std::size_t index) const;

    /// A register that has the operand as a `type`, extended to 32 bits if that is shorter.
    Slot in(const ptx::Operand& operand, Scalar type);
    Slot in(std::size_t index, Scalar type) { return in(operand(index), type); }
    /// The same, or `noSlot` if the statement has no such operand.
    Slot inIfAny(std::size_t index, Scalar type) { return index < operands() ? in(index, type) : noSlot; }
    /// A register to take a `type` for the operand. `_` takes nothing.
    Slot out(const ptx::Operand& operand, Scalar type);
    Slot out(std::size_t index, Scalar type) { return out(operand(index), type); }
    Slot predicateIn(const ptx::Operand& operand);
    Slot predicateOut(const ptx::Operand& operand) { return out(operand, Scalar::U32); }
    /// A register of 64 bits, to which the operand's `number` is still to be added.
    Slot address(const ptx::Operand& operand);

    Instruction& emit(Routine routine, Slot out, std::initializer_list<Slot> inputs);
    /// The same, into a register of its own.
    Slot compute(Routine routine, bool wide, std::initializer_list<Slot> inputs);
    /// Operand 0 takes the result, and all the others are the inputs. All are of one type.
    void emitPlain(Routine routine, Scalar type);
    void copy(Slot to, Slot from, bool wide);
    /// A register that has the low bits of `slot` as a `type` of less than 32 bits.
    Slot extended(Slot slot, Scalar type);
    /// Makes the statement the way out of its block. Its operands are left to the caller.
    BasicBlock& endBlock(BasicBlock::Exit exit);
    void countFlops(Scalar type, int flops);

    [[nodiscard]] Names& names() const { return names_; }
    [[nodiscard]] ptx::Scope scope() const { return statement_.scope; }
    [[nodiscard]] bool endsBlock() const { return endsBlock_; }
    void finish();

private:
    struct Widening {
        Slot to;
        Slot from;
        bool isSigned;
    };

    Value valueOf(std::string_view name, std::uint64_t offset);
    void widen(const Widening& widening);

    const ptx::Statement& statement_;
    std::uint16_t line_;
    Names& names_;
    BasicBlock& block_;
    std::string_view name_;
    std::vector<std::string_view> modifiers_;
    Slot guard_ = noSlot;
    std::vector<Widening> widenings_; ///< Of results that go to a register wider than their type.
    bool endsBlock_ = false;
};

/// Decodes an operation whose operands all have the statement's type, and whose bits do not depend on a sign.
/// `make` gives the routine for a zero of that type.
template <typename Make>
void signless(Decoding& statement, const Make& make) {
    const Scalar type = statement.takeType();
    statement.emitPlain(withBits(type, make), type);
}

/// Extends 32 bits to 64.
Routine wideningRoutine(bool withSign);

/// Each of these decodes the statement if its name is one of theirs, and returns whether it is.
bool decodeFloatOperation(Decoding& statement);
bool decodeIntegerOperation(Decoding& statement);
bool decodeBitOperation(Decoding& statement);
bool decodeComparison(Decoding& statement);
bool decodeMove(Decoding& statement);
bool decodeMemoryOperation(Decoding& statement);
bool decodeSynchronisation(Decoding& statement);

using Decoders = std::map<std::string_view, void (*)(Decoding&)>;

inline bool decodeBy(const Decoders& decoders, Decoding& statement) {
    const auto found = decoders.find(statement.name());
    if (found != decoders.end())
        found->second(statement);
    return found != decoders.end();
}

} // namespace warpfield::simt
