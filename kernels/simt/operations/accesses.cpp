// Loads, stores and atomics. A faulty lane reads zero and writes nothing, and the launch goes on.
#include "kernels/simt/memory_request.h"
#include "kernels/simt/operations/rounding.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

using std::uint32_t;
using std::uint64_t;

/// How a register holds a T.
template <typename T>
using Held = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

/// The lanes of which none of the bytes has been written.
Mask neverWritten(const Target& target, int first, int bytes) {
    Mask lanes = 0;
    for (const int lane : LanesOf(target.lanes)) {
        const std::uint8_t* written = &target.ofLanes->written[target.offsets[lane] + first];
        lanes |= std::none_of(written, written + bytes, std::identity()) ? laneBit[lane] : 0;
    }
    return lanes;
}

template <typename T>
void load(Register* registers, const Instruction& instruction, Mask active, Warp& warp) {
    MemoryRequest request(warp, instruction, active, Access::Load, sizeof(T));
    std::vector<Mask>& unknown = warp.frame().unknown;
    while (const Target* target = request.next())
        for (int part = 0; part < instruction.count; ++part) {
            const std::byte* base = target->base + part * sizeof(T);
            Lanes<Held<T>> values;
            for (int lane = 0; lane < warpLanes; ++lane)
                // NOLINTNEXTLINE(bugprone-signed-char-misuse): ld.s8 extends the sign
                values[lane] = static_cast<Held<T>>(valueAt<T>(base + target->offsets[lane]));
            setLanes(registers + instruction.values[part], values, target->lanes);

            // A struct is copied with its padding, so reading a local gap is no fault until the value is
            // used.
            const Mask gaps =
                target->ofLanes != nullptr ? neverWritten(*target, part * sizeof(T), sizeof(T)) : 0;
            unknown[instruction.values[part]] = (unknown[instruction.values[part]] & ~target->lanes) | gaps;
            if (gaps != 0 && (instruction.mode & InParameters) == 0)
                warp.noteUnknown({UnknownOrigin::Kind::LocalArray, instruction.line});
        }
    for (const int lane : LanesOf(request.faulty()))
        for (int part = 0; part < instruction.count; ++part) {
            setLane(registers + instruction.values[part], lane, Held<T>{});
            unknown[instruction.values[part]] &= ~laneBit[lane];
        }
    if ((instruction.mode & Volatile) != 0)
        warp.notePoll();
}

template <typename T>
void store(Register* registers, const Instruction& instruction, Mask active, Warp& warp) {
    MemoryRequest request(warp, instruction, active, Access::Store, sizeof(T));
    while (const Target* target = request.next())
        for (int part = 0; part < instruction.count; ++part) {
            const Slot slot = instruction.values[part];
            std::byte* base = target->base + part * sizeof(T);
            for (const int lane : LanesOf(target->lanes)) {
                const auto value = static_cast<T>(getLane<Held<T>>(registers + slot, lane));
                std::memcpy(base + target->offsets[lane], &value, sizeof value);
            }
            if (target->ofLanes == nullptr && !warp.mayBeCopyingGaps())
                warp.requireKnown(slot, target->lanes, instruction.line, "stores");
            if (target->ofLanes != nullptr)
                for (const int lane : LanesOf(target->lanes))
                    std::fill_n(&target->ofLanes->written[target->offsets[lane] + part * sizeof(T)],
                                sizeof(T), (warp.frame().unknown[slot] & laneBit[lane]) == 0);
        }
}

/// The lanes take their turns in order. `Update` gives the new value from the old one and the two inputs.
template <typename T, typename Update>
void atomic(Register* registers, const Instruction& instruction, Mask active, Warp& warp) {
    using Input = std::conditional_t<sizeof(T) < 4, uint32_t, T>;
    MemoryRequest request(warp, instruction, active, Access::Atomic, sizeof(T));
    warp.requireKnown(instruction.values[0], active, instruction.line, "stores");
    while (const Target* target = request.next())
        for (const int lane : LanesOf(target->lanes)) {
            std::byte* place = target->base + target->offsets[lane];
            const auto old = valueAt<T>(place);
            const auto b = static_cast<T>(getLane<Input>(registers + instruction.values[0], lane));
            const auto c = static_cast<T>(getLane<Input>(registers + instruction.values[1], lane));
            T updated = Update()(old, b, c);
            if constexpr (std::is_same_v<T, float>) // In global memory it knows no subnormal numbers.
                updated = canonical(target->isShared ? updated
                                                     : flushedToZero(flushedToZero(old) + flushedToZero(b)));
            std::memcpy(place, &updated, sizeof updated);
            setLane<Input>(registers + instruction.values[2], lane, old);
            if (updated == old)
                warp.notePoll();
        }
    for (const int lane : LanesOf(request.faulty()))
        setLane(registers + instruction.values[2], lane, Input{});
    warp.frame().unknown[instruction.values[2]] &= ~active;
}

/// Takes the space, and the hints on caches and ordering, none of which changes a value here.
uint32_t takeFlags(Decoding& statement) {
    const int space = statement.takeOneOf({"shared", "shared::cta", "param", "global", "local", "const"});
    const bool polls = statement.takeOneOf({"volatile", "relaxed", "acquire", "cv", "cg"}) >= 0;
    while (statement.takeOneOf({"weak", "release", "acq_rel", "cta", "gpu", "sys", "nc", "ca", "cs", "lu",
                                "wb", "wt"}) >= 0) {
    }
    return (space == 0 || space == 1 ? InShared
            : space == 2             ? InParameters
                                     : Plain) |
           (polls ? Volatile : Plain);
}

void emitAccess(Decoding& statement, Handler handler, uint32_t flags, const ptx::Operand& address,
                const std::array<Slot, 4>& values, int count) {
    Instruction& instruction =
        statement.emit({handler, count * cost::memory}, sinkSlot, {statement.address(address)});
    instruction.mode = flags;
    instruction.offset = address.number;
    instruction.values = values;
    instruction.count = static_cast<std::uint8_t>(count);
}

std::span<const ptx::Operand> takeVector(Decoding& statement, std::size_t operand, Scalar type) {
    const int count = 1 << (statement.takeOneOf({"v2", "v4"}) + 1);
    if (std::ssize(statement.parts(operand)) != count || count * bytesOf(type) > sectorBytes)
        statement.refuse();
    return statement.parts(operand);
}

/// The kernel's arguments are known before it runs, so they are numbers like any other.
void loadArgument(Decoding& statement, const Argument& argument, std::span<const ptx::Operand> parts,
                  Scalar type) {
    uint64_t offset = statement.operand(1).number;
    for (const ptx::Operand& part : parts) {
        if (offset > argument.bytes.size() || offset + bytesOf(type) > argument.bytes.size())
            statement.refuse();
        ptx::Operand number{.kind = ptx::Operand::Kind::Integer};
        std::memcpy(&number.number, &argument.bytes[offset], bytesOf(type));
        statement.copy(statement.out(part, type), statement.in(number, type), isWide(type));
        offset += bytesOf(type);
    }
}

template <typename Use>
Handler withStored(Scalar type, const Use& use) {
    return withType(type,
                    [&]<typename T>(T) { return use(std::conditional_t<sizeof(T) < 4, T, Held<T>>{}); });
}

void decodeLoad(Decoding& statement) {
    const uint32_t flags = takeFlags(statement);
    const Scalar type = statement.takeType();
    const auto parts = takeVector(statement, 0, type);
    if (const Argument* argument = statement.names().argumentNamed(statement.operand(1).name))
        return loadArgument(statement, *argument, parts, type);
    std::array<Slot, 4> values{};
    std::ranges::transform(parts, values.begin(),
                           [&](const ptx::Operand& part) { return statement.out(part, type); });
    emitAccess(statement, withStored(type, []<typename T>(T) { return vectorised<load<T>>(); }), flags,
               statement.operand(1), values, std::ssize(parts));
}

void decodeStore(Decoding& statement) {
    const uint32_t flags = takeFlags(statement);
    const Scalar type = statement.takeType();
    const auto parts = takeVector(statement, 1, type);
    std::array<Slot, 4> values{};
    std::ranges::transform(parts, values.begin(),
                           [&](const ptx::Operand& part) { return statement.in(part, type); });
    emitAccess(statement,
               withStored(type, []<typename T>(T) -> Handler { return store<std::make_unsigned_t<T>>; }),
               flags, statement.operand(0), values, std::ssize(parts));
}

template <typename T, typename Update>
Handler atomicBy(Update /*update*/) {
    return atomic<T, Update>;
}

template <typename T>
Handler takeAtomic(Decoding& statement) {
    using Bits = std::make_unsigned_t<T>;
    const std::array handlers{
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old + b; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old & b; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old | b; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old ^ b; }),
        atomicBy<Bits>([](Bits, Bits b, Bits) { return b; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits c) { return old == b ? c : old; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old >= b ? 0 : old + 1; }),
        atomicBy<Bits>([](Bits old, Bits b, Bits) { return old == 0 || old > b ? b : old - 1; }),
        atomicBy<T>([](T old, T b, T) { return std::min(old, b); }),
        atomicBy<T>([](T old, T b, T) { return std::max(old, b); }),
    };
    const int operation =
        statement.takeOneOf({"add", "and", "or", "xor", "exch", "cas", "inc", "dec", "min", "max"});
    return operation < 0 ? nullptr : handlers[operation];
}

/// "red" is an "atom" that returns nothing.
void decodeAtomic(Decoding& statement) {
    const std::size_t address = statement.name() == "atom" ? 1 : 0;
    const uint32_t flags = takeFlags(statement) | (statement.has("exch") ? Overwrites : Plain);
    const Scalar type = statement.takeType();
    Handler handler = nullptr;
    if (isFloating(type) && statement.take("add"))
        handler =
            withFloat(type, []<typename T>(T) { return atomicBy<T>([](T old, T b, T) { return old + b; }); });
    else if (type == Scalar::U16 && statement.take("cas"))
        handler = atomicBy<std::uint16_t>(
            [](std::uint16_t old, std::uint16_t b, std::uint16_t c) { return old == b ? c : old; });
    else if (!isFloating(type) && bytesOf(type) >= 4)
        handler = withInteger(type, [&]<typename T>(T) { return takeAtomic<T>(statement); });
    if (handler == nullptr)
        statement.refuse();
    const std::array<Slot, 4> values{statement.in(address + 1, type), statement.inIfAny(address + 2, type),
                                     address == 1 ? statement.out(0, type) : sinkSlot};
    emitAccess(statement, handler, flags, statement.operand(address), values, 1);
}

const Decoders accessDecoders{{"ld", decodeLoad},
                              {"ldu", decodeLoad},
                              {"st", decodeStore},
                              {"atom", decodeAtomic},
                              {"red", decodeAtomic}};

} // namespace

bool decodeMemoryOperation(Decoding& statement) {
    return decodeBy(accessDecoders, statement);
}

} // namespace warpfield::simt
