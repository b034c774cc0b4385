#include "kernels/simt/operations/decoding.h"

#include "kernels/error.h"
#include "kernels/simt/ptx/mangling.h"

#include <algorithm>
#include <ranges>

namespace warpfield::simt {

Routine wideningRoutine(bool withSign) {
    return withSign ? simd([](std::int32_t a) { return std::int64_t{a}; })
                    : simd([](std::uint32_t a) { return std::uint64_t{a}; });
}

Decoding::Decoding(const ptx::Statement& statement, int line, Names& names, BasicBlock& block)
    : statement_(statement), line_(static_cast<std::uint16_t>(line)), names_(names), block_(block) {
    std::string_view rest = statement.opcode;
    for (std::size_t dot = 0; dot != std::string_view::npos; rest.remove_prefix(dot + 1)) {
        dot = rest.find('.');
        modifiers_.push_back(rest.substr(0, dot));
    }
    name_ = modifiers_.front();
    modifiers_.erase(modifiers_.begin());

    if (block.shares.empty() || block.shares.back().line != line)
        block.shares.push_back({line});
    ++block.shares.back().instructions;
    block.last.line = line_;
    if (!statement.guard.name.empty())
        guard_ = predicateIn(statement.guard);
}

bool Decoding::has(std::string_view modifier) const {
    return std::ranges::count(modifiers_, modifier) > 0;
}

bool Decoding::take(std::string_view modifier) {
    return takeOneOf({modifier}) == 0;
}

int Decoding::takeOneOf(std::initializer_list<std::string_view> modifiers) {
    const auto found = std::ranges::find_first_of(modifiers_, modifiers);
    if (found == modifiers_.end())
        return -1;
    const auto place = static_cast<int>(std::ranges::find(modifiers, *found) - modifiers.begin());
    modifiers_.erase(found);
    return place;
}

Scalar Decoding::takeType() {
    constexpr int scalars = 10;
    const int place = takeOneOf(
        {"s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64", "f32", "f64", "b8", "b16", "b32", "b64"});
    if (place < 0)
        refuse();
    return static_cast<Scalar>(place < scalars ? place : 2 * (place - scalars) + 1);
}

void Decoding::refuse() const {
    refuse("the instruction " + std::string(statement_.opcode.substr(0, 80)));
}

void Decoding::refuse(const std::string& what) const {
    throw InputError((line_ > 0 ? "Line " + std::to_string(line_) : "The kernel") + " needs " + what +
                     ", which the simulator does not have.");
}

const ptx::Operand& Decoding::operand(std::size_t index) const {
    if (index >= operands())
        refuse();
    return statement_.operands[index];
}

std::span<const ptx::Operand> Decoding::parts(std::size_t index) const {
    const ptx::Operand& whole = operand(index);
    return whole.kind == ptx::Operand::Kind::List ? std::span(whole.parts) : std::span(&whole, 1);
}

Value Decoding::valueOf(std::string_view name, std::uint64_t offset) {
    const std::optional<Value> value = names_.valueNamed(name, offset, statement_, line_);
    if (!value)
        refuse(ptx::plainName(name));
    return *value;
}

Slot Decoding::extended(Slot slot, Scalar type) {
    if (bytesOf(type) >= 4)
        return slot;
    const Slot spare = names_.number(32 - 8 * bytesOf(type), false);
    if (isSigned(type))
        return compute(
            simd([](std::int32_t a, std::uint32_t bits) { return a << (bits & 31) >> (bits & 31); }), false,
            {slot, spare});
    return compute(simd([](std::uint32_t a, std::uint32_t bits) { return a & ~0U >> (bits & 31); }), false,
                   {slot, spare});
}

Slot Decoding::in(const ptx::Operand& operand, Scalar type) {
    using Kind = ptx::Operand::Kind;
    if (operand.kind == Kind::Address || operand.kind == Kind::List || operand.negated)
        refuse();
    if (operand.kind != Kind::Name) {
        const std::uint64_t bits = bitsOfNumber(operand, bytesOf(type));
        const int spare = 64 - 8 * bytesOf(type);
        return names_.number(isSigned(type) ? static_cast<std::int64_t>(bits << spare) >> spare
                                            : bits << spare >> spare,
                             isWide(type));
    }
    const Value value = valueOf(operand.name, operand.number);
    if (isWide(type) && !value.wide)
        refuse();
    if (isWide(type) || !value.wide)
        return extended(value.slot, type);
    return extended(
        compute(simd([](std::uint64_t a) { return static_cast<std::uint32_t>(a); }), false, {value.slot}),
        type);
}

Slot Decoding::out(const ptx::Operand& operand, Scalar type) {
    if (operand.name == "_")
        return sinkSlot;
    const std::optional<Value> value = names_.registerNamed(operand.name, scope());
    if (!value || operand.kind != ptx::Operand::Kind::Name || (isWide(type) && !value->wide))
        refuse();
    if (value->wide == isWide(type))
        return value->slot;
    return widenings_.emplace_back(Widening{value->slot, names_.temporary(false), isSigned(type)}).from;
}

Slot Decoding::predicateIn(const ptx::Operand& operand) {
    const Slot slot = operand.kind == ptx::Operand::Kind::Integer
                          ? names_.number(operand.number != 0 ? wholeWarp : 0, false)
                          : valueOf(operand.name, 0).slot;
    return operand.negated ? compute(simd([](bool p) { return !p; }), false, {slot}) : slot;
}

Slot Decoding::address(const ptx::Operand& operand) {
    if (operand.kind != ptx::Operand::Kind::Address)
        refuse();
    const Value value = operand.name.empty() ? Value{names_.number(0, true), true} : valueOf(operand.name, 0);
    if (value.wide)
        return value.slot;
    const Widening widening{names_.temporary(true), value.slot, false};
    widen(widening);
    return widening.to;
}

Instruction& Decoding::emit(Routine routine, Slot out, std::initializer_list<Slot> inputs) {
    Instruction instruction{.run = routine.run, .out = out, .guard = guard_, .line = line_};
    std::ranges::copy(inputs, instruction.in.begin());
    block_.cost += routine.cost;
    return block_.instructions.emplace_back(instruction);
}

Slot Decoding::compute(Routine routine, bool wide, std::initializer_list<Slot> inputs) {
    return emit(routine, names_.temporary(wide), inputs).out;
}

void Decoding::emitPlain(Routine routine, Scalar type) {
    emit(routine, out(0, type), {in(1, type), inIfAny(2, type), inIfAny(3, type)});
}

void Decoding::copy(Slot to, Slot from, bool wide) {
    emit(
        withBits(wide ? Scalar::U64 : Scalar::U32, []<typename T>(T) { return simd([](T a) { return a; }); }),
        to, {from});
}

void Decoding::widen(const Widening& widening) {
    emit(wideningRoutine(widening.isSigned), widening.to, {widening.from});
}

BasicBlock& Decoding::endBlock(BasicBlock::Exit exit) {
    endsBlock_ = true;
    block_.exit = exit;
    block_.last.guard = guard_;
    return block_;
}

void Decoding::countFlops(Scalar type, int flops) {
    (isWide(type) ? block_.shares.back().doubleFlops : block_.shares.back().singleFlops) += flops;
}

void Decoding::finish() {
    if (!modifiers_.empty() || (endsBlock_ && !widenings_.empty()))
        refuse();
    for (const Widening& widening : widenings_)
        widen(widening);
}

} // namespace warpfield::simt
