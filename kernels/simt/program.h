// A kernel after decoding: every name has become a number, and every operation a function to call.
#pragma once

#include "kernels/simt/findings.h"
#include "kernels/simt/lanes.h"

#include <deque>

namespace warpfield::simt {

class Warp;
struct Instruction;

/// The number of a register in its function's frame. Numbers in the code are registers too, filled once.
using Slot = std::uint32_t;
/// Stands for an operand that is not there, as a predicate that is true in every lane.
inline constexpr Slot noSlot = 0;
/// Takes a result that nobody wants.
inline constexpr Slot sinkSlot = 2;
inline constexpr Slot firstFreeSlot = 4;

/// Does an instruction in the active lanes.
using Handler = void (*)(Register* registers, const Instruction& instruction, Mask active, Warp& warp);

/// When a result is unknown, because it comes from a register that was never given a value.
enum class Unknown : std::uint8_t {
    IfAnyInputIs,
    IfBothAre,   ///< It packs two inputs together, and one may be the padding of a struct.
    IfChosenIs,  ///< The third input chooses between the first two.
    UnlessFalse, ///< An "and" of predicates is known if one of them is known to be false.
    UnlessTrue,  ///< An "or", likewise.
};

struct Instruction {
    Handler run = nullptr;
    Slot out = sinkSlot;
    std::array<Slot, 4> in{};
    Slot guard = noSlot; ///< Only lanes in which this predicate is true take part.
    Unknown unknown = Unknown::IfAnyInputIs;
    std::uint8_t count = 0;       ///< Of `values`.
    std::uint16_t line = 0;       ///< In the user's source.
    std::uint32_t mode = 0;       ///< Its meaning is the handler's own.
    std::array<Slot, 4> values{}; ///< What is loaded or stored, or a second result.
    std::uint64_t offset = 0;     ///< Added to an address.
};

/// Work is counted in steps that each take about as long as one addition in all lanes. So the point at which
/// a loop counts as endless is the same on every machine.
namespace cost {
inline constexpr int vector = 1;
inline constexpr int jump = 2;
inline constexpr int laneByLane = 32;
inline constexpr int memory = 20;
inline constexpr int check = 30;   ///< For races, of one word in each lane.
inline constexpr int barrier = 12; ///< For each warp.
inline constexpr int call = 160;
inline constexpr int emptyLoop = 1 << 16;
inline constexpr int fault = 16; ///< For each lane.
} // namespace cost

/// A stretch of a frame's parameters.
struct ParameterBytes {
    int offset = 0;
    int size = 0;
};

/// Instructions that all lanes go through together, and the way out of them.
struct BasicBlock {
    enum class Exit { Jump, Switch, Call, Print, Return, Quit, Trap, Barrier, Collective };

    /// What a line of the source adds to the counters whenever a warp runs this block.
    struct Share {
        int line = 0;
        int instructions = 0;
        int singleFlops = 0;
        int doubleFlops = 0;
    };

    std::vector<Instruction> instructions{};
    Exit exit = Exit::Jump;
    Instruction last{};         ///< The guard and the operands of the exit.
    std::vector<int> targets{}; ///< Of a jump or a switch.
    int next = -1;              ///< For lanes that the guard holds back, and after a call or a barrier.
    bool closesLoop = false;    ///< It is empty, and gathers the lanes that go round again.
    std::vector<ParameterBytes> arguments{};
    std::vector<ParameterBytes> results{};

    int number = 0; ///< Among the blocks of all functions.
    int cost = cost::jump;
    std::vector<Share> shares{};
};

/// A register that has its value when a function begins.
struct Preset {
    enum class Kind {
        Number,
        Thread, ///< threadIdx along the axis `value`.
        Block,  ///< blockIdx, likewise.
        Lane,
        Warp,
        LaneMask,  ///< 1 in `value` adds the lane itself, 2 those below it, and 4 those above.
        Local,     ///< The address of the frame's local memory, plus `value`.
        Parameter, ///< That of its parameters, likewise.
    };

    Kind kind = Kind::Number;
    std::uint64_t value = 0;
    bool wide = false;

    auto operator<=>(const Preset&) const = default;
};

struct Function {
    std::string name;
    int number = 0;
    /// Lanes that have parted meet again if those at the earliest block always go first. Block 0 is the
    /// entry.
    std::vector<BasicBlock> blocks{};
    Slot slots = firstFreeSlot;
    std::vector<std::pair<Preset, Slot>> presets{};

    int localBytes = 0;
    int parameterBytes = 0; ///< Its own, and those that it passes on.
    std::vector<ParameterBytes> parameters{};
    std::vector<ParameterBytes> results{};
};

struct Program {
    std::deque<Function> functions; ///< The kernel, and then those that it can reach.
    int blocks = 0;
    int lastLine = 0;
};

} // namespace warpfield::simt
