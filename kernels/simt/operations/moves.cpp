// Moving values between registers, and converting them from one type or address space to another.
#include "kernels/simt/operations/rounding.h"
#include "kernels/simt/warp.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

using std::int32_t;
using std::uint32_t;
using std::uint64_t;

/// The simulator has no cycles, so its clock counts its own work.
template <typename T>
void readClock(Register* registers, const Instruction& instruction, Mask active, Warp& warp) {
    for (const int lane : LanesOf(active))
        setLane(registers + instruction.out, lane, static_cast<T>(warp.context().work));
}

/// The type of each of the `parts` that fill a `whole`.
Scalar typeOfParts(const Decoding& statement, Scalar whole, std::size_t parts) {
    if ((parts != 2 && parts != 4) || bytesOf(whole) < static_cast<int>(parts))
        statement.refuse();
    const std::size_t bytes = bytesOf(whole) / parts;
    return bytes == 4 ? Scalar::U32 : bytes == 2 ? Scalar::U16 : Scalar::U8;
}

void pack(Decoding& statement, Scalar type) {
    const auto parts = statement.parts(1);
    const Scalar partType = typeOfParts(statement, type, parts.size());
    const Routine append = withBits(type, []<typename T>(T) {
        return simd([](T low, uint32_t part, uint32_t by) {
            return low | T{part} << static_cast<T>(by % (8 * sizeof(T)));
        });
    });
    Slot packed = statement.in(parts[0], partType);
    if (isWide(type))
        packed = statement.compute(wideningRoutine(false), true, {packed});
    for (std::size_t part = 1; part < parts.size(); ++part) {
        const Slot to =
            part + 1 == parts.size() ? statement.out(0, type) : statement.names().temporary(isWide(type));
        statement
            .emit(append, to,
                  {packed, statement.in(parts[part], partType),
                   statement.names().number(8 * bytesOf(partType) * part, false)})
            .unknown = Unknown::IfBothAre;
        packed = to;
    }
}

void unpack(Decoding& statement, Scalar type) {
    const auto parts = statement.parts(0);
    const Scalar partType = typeOfParts(statement, type, parts.size());
    const Routine extract = withBits(type, []<typename T>(T) {
        return simd(
            [](T whole, uint32_t by) { return static_cast<uint32_t>(whole >> (by & (8 * sizeof(T) - 1))); });
    });
    const Slot whole = statement.in(1, type);
    for (std::size_t part = 0; part < parts.size(); ++part)
        statement.emit(extract, statement.out(parts[part], partType),
                       {whole, statement.names().number(8 * bytesOf(partType) * part, false)});
}

void move(Decoding& statement) {
    if (statement.take("pred")) {
        statement.emit(simd([](bool p) { return p; }), statement.predicateOut(statement.operand(0)),
                       {statement.predicateIn(statement.operand(1))});
        return;
    }
    const Scalar type = statement.takeType();
    if (const std::string_view source = statement.operand(1).name; source == "%clock" || source == "%clock64")
        statement.emit({isWide(type) ? readClock<uint64_t> : readClock<uint32_t>, cost::laneByLane},
                       statement.out(0, type), {});
    else if (statement.operand(1).kind == ptx::Operand::Kind::List)
        pack(statement, type);
    else if (statement.operand(0).kind == ptx::Operand::Kind::List)
        unpack(statement, type);
    else
        statement.copy(statement.out(0, type), statement.in(1, type), isWide(type));
}

template <typename Use>
auto withNumber(Scalar type, const Use& use) {
    return isFloating(type) ? withFloat(type, use) : withInteger(type, use);
}

/// The nearest value that an integer of the type `to` can hold. A long double holds every integer of 64 bits.
template <typename Bits>
Bits clampedTo(uint32_t to, long double value) {
    return withType(static_cast<Scalar>(to), [value]<typename T>(T) -> Bits {
        if constexpr (std::is_integral_v<T>)
            return static_cast<T>(
                std::clamp<long double>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
        return 0;
    });
}

void emitClamped(Decoding& statement, Scalar to, Scalar from, Slot value) {
    const Routine routine = withBits(to, [from]<typename Bits>(Bits) {
        return withNumber(from, []<typename From>(From) {
            return scalar([](From a, uint32_t type) -> Bits {
                if (!std::isnan(a))
                    return clampedTo<Bits>(type, a);
                // A NaN gives 0 from a float to a word, and otherwise only the highest bit.
                const int bits = 8 * bytesOf(static_cast<Scalar>(type));
                return sizeof(From) == 4 && bits < 64 ? 0 : Bits{1} << (bits - 1);
            });
        });
    });
    statement.emit(routine, statement.out(0, to),
                   {value, statement.names().number(static_cast<uint32_t>(to), false)});
}

Routine toWhole(Scalar type, int direction) {
    return withFloat(type, [direction]<typename T>(T) {
        return std::array{simd([](T a) { return canonical(std::rint(a)); }),
                          simd([](T a) { return canonical(std::trunc(a)); }),
                          simd([](T a) { return canonical(std::floor(a)); }),
                          simd([](T a) { return canonical(std::ceil(a)); })}[direction];
    });
}

void convertInteger(Decoding& statement, Scalar to, Scalar from) {
    if (statement.take("sat"))
        return emitClamped(statement, to, from, statement.in(1, from));
    if (isWide(to) && !isWide(from))
        statement.emit(wideningRoutine(isSigned(from)), statement.out(0, to), {statement.in(1, from)});
    else
        statement.copy(statement.out(0, to), statement.in(1, bytesOf(to) <= bytesOf(from) ? to : from),
                       isWide(to));
}

void convert(Decoding& statement) {
    const Scalar to = statement.takeType();
    const Scalar from = statement.takeType();
    if (!isFloating(to) && !isFloating(from))
        return convertInteger(statement, to, from);
    const Rounding rounding(statement);
    Slot value = rounding.in(1, from);
    if (const int direction = isFloating(from) ? statement.takeOneOf({"rni", "rzi", "rmi", "rpi"}) : -1;
        direction >= 0)
        value = statement.compute(toWhole(from, direction), isWide(from), {value});
    if (to == Scalar::I32 && from == Scalar::F32)
        statement.emit(simd([](float a) {
                           const float held = a > -0x1p31F ? (a < 0x1p31F ? a : 0) : a == a ? -0x1p31F : 0;
                           return a >= 0x1p31F ? std::numeric_limits<int32_t>::max()
                                               : static_cast<int32_t>(held);
                       }),
                       statement.out(0, to), {value});
    else if (!isFloating(to))
        emitClamped(statement, to, from, value);
    else
        rounding.emit(withFloat(to,
                                [from]<typename To>(To) {
                                    return withNumber(from, []<typename From>(From) {
                                        return simd([](From a) { return canonical(static_cast<To>(a)); });
                                    });
                                }),
                      to, {value});
}

int takeSpace(Decoding& statement) {
    return statement.takeOneOf({"shared", "local", "global", "const", "param"});
}

/// Every address is a generic one already, but one in shared memory may have been cut to 32 bits.
void convertAddress(Decoding& statement) {
    const bool fromShared = takeSpace(statement) == 0;
    const Scalar type = statement.takeType();
    if (!statement.take("to") && fromShared && isWide(type))
        statement.emitPlain(simd([](uint64_t a) { return address::fromShared(a); }), type);
    else
        statement.copy(statement.out(0, type), statement.in(1, type), isWide(type));
}

void testSpace(Decoding& statement) {
    const int space = takeSpace(statement);
    if (space < 0 || space > 2)
        statement.refuse();
    statement.emit(
        scalar([](uint64_t at, uint32_t which) {
            const uint64_t window = address::windowOf(at);
            return which == (window == address::sharedWindow ? 0 : window == address::localWindow ? 1 : 2);
        }),
        statement.predicateOut(statement.operand(0)),
        {statement.in(1, Scalar::U64), statement.names().number(space, false)});
}

const Decoders moveDecoders{
    {"mov", move}, {"cvt", convert}, {"cvta", convertAddress}, {"isspacep", testSpace}};

} // namespace

bool decodeMove(Decoding& statement) {
    return decodeBy(moveDecoders, statement);
}

} // namespace warpfield::simt
