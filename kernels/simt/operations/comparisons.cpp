// Comparing two values, and choosing between two.
#include "kernels/simt/operations/rounding.h"

namespace warpfield::simt {
namespace {

using std::uint32_t;

/// The ways in which two values can compare. A test is the set of those that make it true.
enum Relation : uint32_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

template <typename T>
void compare(Register* registers, const Instruction& instruction, Mask active, Warp& /*warp*/) {
    const Register* a = registers + instruction.in[0];
    const Register* b = registers + instruction.in[1];
    const auto lanesIf = [&](Relation relation, const auto& holds) -> Mask {
        return (instruction.mode & relation) == 0
                   ? 0
                   : lanesWhere([&](int lane) { return holds(getLane<T>(a, lane), getLane<T>(b, lane)); });
    };
    Mask result =
        lanesIf(Less, std::less()) | lanesIf(Equal, std::equal_to()) | lanesIf(Greater, std::greater());
    if constexpr (std::is_floating_point_v<T>)
        result |= lanesIf(Unordered, [](T x, T y) { return std::isunordered(x, y); });
    setPredicate(registers + instruction.out, result, active);
}

uint32_t takeTest(Decoding& statement) {
    constexpr uint32_t unequal = Less | Greater;
    constexpr std::array<uint32_t, 6> tests{Equal, unequal, Less, Less | Equal, Greater, Greater | Equal};
    if (const int test = statement.takeOneOf({"eq", "ne", "lt", "le", "gt", "ge"}); test >= 0)
        return tests[test];
    if (const int test = statement.takeOneOf({"equ", "neu", "ltu", "leu", "gtu", "geu"}); test >= 0)
        return tests[test] | Unordered;
    if (const int test = statement.takeOneOf({"lo", "ls", "hi", "hs"}); test >= 0)
        return tests[test + 2];
    const int test = statement.takeOneOf({"num", "nan"});
    if (test < 0)
        statement.refuse();
    return test == 0 ? unequal | Equal : Unordered;
}

void emitTest(Decoding& statement, Slot out, Scalar type) {
    const Rounding rounding(statement);
    const uint32_t test = takeTest(statement);
    const auto handler = []<typename T>(T) { return vectorised<compare<T>>(); };
    statement
        .emit({isFloating(type) ? withFloat(type, handler) : withInteger(type, handler), 2 * cost::vector},
              out, {rounding.in(1, type), rounding.in(2, type)})
        .mode = test;
}

/// A test may be joined to a further predicate. Without one it is joined by "and" to one that is true.
struct Junction {
    Routine routine;
    Slot with;

    explicit Junction(Decoding& statement) {
        const int logic = statement.takeOneOf({"and", "or", "xor"});
        routine = logic <= 0   ? scalar([](bool p, bool q) { return p && q; })
                  : logic == 1 ? scalar([](bool p, bool q) { return p || q; })
                               : scalar([](bool p, bool q) { return p != q; });
        with = logic < 0 ? noSlot : statement.predicateIn(statement.operand(3));
    }
};

void setPredicates(Decoding& statement) {
    const Scalar type = statement.takeType();
    const Junction junction(statement);
    const auto outs = statement.parts(0);
    if (outs.size() == 1 && junction.with == noSlot)
        return emitTest(statement, statement.predicateOut(outs[0]), type);
    if (outs.empty())
        statement.refuse();
    const Slot test = statement.names().temporary(false);
    emitTest(statement, test, type);
    const Slot opposite = statement.compute(scalar([](bool p) { return !p; }), false, {test});
    const Slot second = statement.compute(junction.routine, false, {opposite, junction.with});
    statement.emit(junction.routine, statement.predicateOut(outs[0]), {test, junction.with});
    if (outs.size() > 1)
        statement.emit(scalar([](bool p) { return p; }), statement.predicateOut(outs[1]), {second});
}

void emitChoice(Decoding& statement, Scalar type, Slot ifTrue, Slot ifFalse, Slot predicate) {
    const Routine routine = withBits(type, []<typename T>(T) {
        return simd([](T a, T b, bool p) { return (a & (0 - T{p})) | (b & (T{p} - 1)); });
    });
    statement.emit(routine, statement.out(0, type), {ifTrue, ifFalse, predicate}).unknown =
        Unknown::IfChosenIs;
}

void setValue(Decoding& statement) {
    const Scalar result = statement.takeType();
    const Scalar type = statement.takeType();
    if (bytesOf(result) != 4)
        statement.refuse();
    const Junction junction(statement);
    const Slot test = statement.names().temporary(false);
    emitTest(statement, test, type);
    emitChoice(statement, result,
               statement.names().number(isFloating(result) ? std::bit_cast<uint32_t>(1.0F) : ~0U, false),
               statement.names().number(0, false),
               statement.compute(junction.routine, false, {test, junction.with}));
}

void chooseByPredicate(Decoding& statement) {
    const Scalar type = statement.takeType();
    const Slot a = statement.in(1, type);
    const Slot b = statement.in(2, type);
    emitChoice(statement, type, a, b, statement.predicateIn(statement.operand(3)));
}

void chooseBySign(Decoding& statement) {
    const Rounding rounding(statement);
    const Scalar type = statement.takeType();
    const Scalar tested = statement.takeType();
    const Slot a = statement.in(1, type);
    const Slot b = statement.in(2, type);
    const Routine test = tested == Scalar::F32 ? scalar([](float c) { return c >= 0; })
                                               : scalar([](std::int32_t c) { return c >= 0; });
    emitChoice(statement, type, a, b, statement.compute(test, false, {rounding.in(3, tested)}));
}

void classify(Decoding& statement) {
    const int property =
        statement.takeOneOf({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    const Scalar type = statement.takeType();
    if (property < 0)
        statement.refuse();
    statement.emit(withFloat(type,
                             []<typename T>(T) {
                                 return scalar([](T a, uint32_t which) {
                                     const bool subnormal = std::fpclassify(a) == FP_SUBNORMAL;
                                     return std::array{std::isfinite(a),
                                                       std::isinf(a),
                                                       !std::isnan(a),
                                                       std::isnan(a),
                                                       std::isfinite(a) && !subnormal,
                                                       subnormal}[which];
                                 });
                             }),
                   statement.predicateOut(statement.operand(0)),
                   {statement.in(1, type), statement.names().number(property, false)});
}

const Decoders comparisonDecoders{{"setp", setPredicates},
                                  {"set", setValue},
                                  {"selp", chooseByPredicate},
                                  {"slct", chooseBySign},
                                  {"testp", classify}};

} // namespace

bool decodeComparison(Decoding& statement) {
    return decodeBy(comparisonDecoders, statement);
}

} // namespace warpfield::simt
