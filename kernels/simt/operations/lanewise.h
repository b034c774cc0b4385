// Makes the handler of an instruction out of a lambda that does it for one lane. The lambda's parameters are
// the inputs in order, and a bool is a predicate.
#pragma once

#include "kernels/simt/program.h"
#include "kernels/simt/vectorised.h"

#include <utility>

namespace warpfield::simt {

template <typename Operation, typename Call = decltype(&Operation::operator())>
struct Lanewise;

template <typename Operation, typename Result, typename... Inputs>
struct Lanewise<Operation, Result (Operation::*)(Inputs...) const> {
    /// Computes all 32 lanes, so the operation must be harmless whatever an idle lane holds.
    static void allAtOnce(Register* registers, const Instruction& instruction, Mask active, Warp& /*warp*/) {
        const auto inLane = bound(registers, instruction, std::index_sequence_for<Inputs...>());
        if constexpr (std::is_same_v<Result, bool>) {
            setPredicate(registers + instruction.out, lanesWhere(inLane), active);
        } else {
            Lanes<Result> results;
            for (int lane = 0; lane < warpLanes; ++lane)
                results[lane] = inLane(lane);
            setLanes(registers + instruction.out, results, active);
        }
    }

    static void oneByOne(Register* registers, const Instruction& instruction, Mask active, Warp& /*warp*/) {
        const auto inLane = bound(registers, instruction, std::index_sequence_for<Inputs...>());
        for (const int lane : LanesOf(active))
            setLane(registers + instruction.out, lane, inLane(lane));
    }

private:
    template <std::size_t... index>
    static auto bound(const Register* registers, const Instruction& instruction,
                      std::index_sequence<index...>) {
        return [inputs = std::array{registers + instruction.in[index]...}](int lane) {
            return Operation()(getLane<Inputs>(inputs[index], lane)...);
        };
    }
};

/// A handler, and what it costs.
struct Routine {
    Handler run = nullptr;
    int cost = cost::vector;
};

/// For an operation that SIMD can do.
template <typename Operation>
Routine simd(Operation /*operation*/) {
    return {vectorised<&Lanewise<Operation>::allAtOnce>(), cost::vector};
}

/// For one that it cannot, or that is too rare to be worth the code.
template <typename Operation>
Routine scalar(Operation /*operation*/) {
    return {&Lanewise<Operation>::oneByOne, cost::laneByLane};
}

} // namespace warpfield::simt
