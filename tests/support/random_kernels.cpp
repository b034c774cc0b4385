// A kernel is a row of steps, each derived from the grammar. Every step stores a hash of all that it
// computed, so the first wrong element of `results` names the step at fault.
#include "tests/support/random_kernels.h"

#include "tests/support/kernel_grammar.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>
#include <sstream>
#include <string_view>

namespace warpfield::test {

namespace {

constexpr int stepCount = 14;
constexpr int approximateCount = 6;
constexpr int inputCount = 256;
/// Two values that are each within 4 ulp of the truth.
constexpr int approximateUlps = 8;

std::vector<std::string_view> partsOf(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    text = text.substr(0, text.find_last_not_of('\n') + 1).substr(text.find_first_not_of('\n'));
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), parts.back().size() + separator.size()));
    }
    return parts;
}

std::string indentedByBraces(const std::string& source) {
    std::string indented;
    std::size_t depth = 0;
    for (const std::string_view line : partsOf(source, "\n")) {
        depth -= line.starts_with('}') ? 1 : 0;
        indented.append(2 * depth, ' ').append(line) += '\n';
        depth += line.ends_with('{') ? 1 : 0;
    }
    return indented;
}

class KernelWriter {
public:
    explicit KernelWriter(std::mt19937_64& random) : random_(random) {}

    std::string source(std::int64_t blockThreads, bool approximate) {
        std::string text = grammar::prelude;
        text += function("__device__ Wide inlined");
        text += function("__device__ __noinline__ Wide apart");
        inKernel_ = true;
        text += grammar::signature;
        text += "constexpr unsigned blockThreads = " + std::to_string(blockThreads) + ";\n";
        text += grammar::opening;
        for (int step = 0; step < stepCount; ++step) {
            text += "\n" + expanded(grammar::reloads, {});
            // A thread may return only after the last step that needs the whole block.
            if (step == stepCount - 2)
                text += expanded("if ($b && $b) return;\n", {});
            text += expanded(step % 2 == 0 ? "$A" : step < stepCount - 2 && step % 4 == 1 ? "$C" : "$S", {});
            text += "\nresults[" + std::to_string(step) + " * threads + id] = h;\nh = 0;\n";
        }
        for (int row = 0; row < approximateCount; ++row) {
            const std::string element = "Results[" + std::to_string(row) + " * threads + id] = ";
            const Depth shallow{.expressions = 1};
            text += "single" + element;
            text += expanded(approximate ? oneOf(grammar::approximateFloats, "\n") : "$f", shallow) + ";\n";
            text += "double" + element;
            text += expanded(approximate ? oneOf(grammar::approximateDoubles, "\n") : "$d", shallow) + ";\n";
        }
        if (approximate)
            text += expanded(grammar::unorderedSums, {});
        return indentedByBraces(text + "}\n");
    }

    [[nodiscard]] int cells() const { return cells_; }

private:
    /// How many more levels may nest.
    struct Depth {
        int statements = 2;
        int expressions = 2;
    };

    std::string_view oneOf(std::string_view rules, std::string_view separator) {
        const auto parts = partsOf(rules, separator);
        return parts[random_() % parts.size()];
    }

    std::string function(const std::string& head) {
        return "\n" + head + "(State state) {\nauto [i, j, u, v, l, w, f, g, d, e] = state;\nWide h = 0;\n" +
               expanded("$A\nif ($b) return h;\n$S\nreturn h;\n}\n", {.statements = 1});
    }

    std::string expanded(std::string_view rule, Depth depth) {
        std::string text;
        for (std::size_t at = 0; at < rule.size(); ++at) {
            if (rule[at] == '$') {
                text += derived(rule[++at], depth);
            } else if (rule[at] == '@') {
                const std::size_t end = rule.find(')', at);
                text += expanded(oneOf(rule.substr(at + 2, end - at - 2), " "), depth);
                at = end;
            } else {
                text += rule[at];
            }
        }
        return text;
    }

    std::string expression(std::string_view rules, std::string_view leaves, Depth depth) {
        if (depth.expressions-- <= 0)
            return std::string(oneOf(leaves, " "));
        return expanded(oneOf(rules, "\n"), depth);
    }

    std::string statement(std::string_view rules, Depth depth) {
        if (depth.statements-- <= 0)
            return derived('A', depth);
        depth.expressions = 1;
        return expanded(oneOf(rules, "\n\n"), depth);
    }

    std::string derived(char symbol, Depth depth) {
        switch (symbol) {
        case 'i': return expression(grammar::ints, "i j", depth);
        case 'u': return expression(grammar::unsigneds, "u v", depth);
        case 'l': return expression(grammar::longs, "l (Long)w", depth);
        case 'w': return expression(grammar::wides, "w (Wide)l", depth);
        case 'f': return expression(grammar::floats, "f g", depth);
        case 'd': return expression(grammar::doubles, "d e", depth);
        case 'b': return expression(grammar::bools, "(i<j) (u%2==0) (f>g) (d<=e) (l<0)", depth);
        case 'x': return expanded("@($i $u $l $w $f $d)", depth);
        case 'n': return std::to_string(1 + random_() % 7);
        case 'N': return std::to_string(random_() % 1000 | 1);
        case 'c': return "cells + " + std::to_string(std::exchange(cells_, cells_ + 8));
        case 'A': return expanded(oneOf(grammar::assignments, "\n"), {.expressions = 2});
        case 'S':
            return statement(
                inKernel_ && random_() % 2 == 0 ? grammar::kernelStatements : grammar::statements, depth);
        default: return statement(grammar::collectives, depth);
        }
    }

    std::mt19937_64& random_;
    bool inKernel_ = false;
    int cells_ = 0;
};

std::uint64_t randomInteger(std::mt19937_64& random) {
    const std::uint64_t bits = random();
    const std::uint64_t power = std::uint64_t{1} << ((8 << bits % 4) - 1);
    switch (random() % 8) {
    case 0: return power - (bits >> 8) % 2; // At the end of a signed type's range.
    case 1: return bits % 5 - 2;
    case 2: return bits % 201 - 100;
    case 3: return bits >> bits % 64;
    default: return bits;
    }
}

template <typename Real>
Real randomReal(std::mt19937_64& random) {
    using Limits = std::numeric_limits<Real>;
    constexpr std::array special{Real{0},       Real{1},       Limits::infinity(),   Limits::quiet_NaN(),
                                 Limits::max(), Limits::min(), Limits::denorm_min(), Limits::min() / 3};
    const Real sign = random() % 2 == 0 ? 1 : -1;
    const Real fraction = std::ldexp(static_cast<Real>(random() >> (64 - Limits::digits)), -Limits::digits);
    const auto choice = static_cast<int>(random() % 100'000);
    switch (random() % 8) {
    case 0: return sign * special.at(choice % special.size());
    case 1: return sign * std::ldexp(fraction, choice % (2 * Limits::max_exponent) - Limits::max_exponent);
    case 2: return sign * std::ldexp(fraction, choice % 66);  // Around the ranges of the integers.
    case 3: return sign * static_cast<Real>(choice % 20) / 2; // Ties, for the roundings.
    default: return sign * 8 * fraction;
    }
}

template <typename Make>
simt::Argument filledArgument(const char* name, simt::Argument::Kind kind, simt::Scalar type,
                              std::int64_t elements, const Make& make) {
    simt::Argument argument{name, kind, type, std::vector<std::byte>(elements * simt::bytesOf(type))};
    simt::withType(type, [&](auto value) {
        for (std::int64_t element = 0; element < elements; ++element) {
            value = static_cast<decltype(value)>(make());
            std::memcpy(&argument.bytes[element * sizeof value], &value, sizeof value);
        }
    });
    return argument;
}

std::vector<simt::Argument> randomArguments(std::mt19937_64& random, std::int64_t threads, int cells) {
    using enum simt::Argument::Kind;
    using enum simt::Scalar;
    const auto zero = [] { return 0; };
    const auto integer = [&] { return randomInteger(random); };
    const auto single = [&] { return randomReal<float>(random); };
    const auto moderate = [&] { return static_cast<double>(1 + random() % 1000) / 997; };
    return {
        filledArgument("results", Array, U64, stepCount * threads, zero),
        filledArgument("singleResults", Array, F32, approximateCount * threads, zero),
        filledArgument("doubleResults", Array, F64, approximateCount * threads, zero),
        filledArgument("cells", Array, U64, std::max(cells, 1), integer),
        filledArgument("singleSums", Array, F32, 9, zero),
        filledArgument("doubleSums", Array, F64, 9, zero),
        filledArgument("scratch", Array, U64, 2 * threads, integer),
        filledArgument("integers", ConstArray, U64, inputCount, integer),
        filledArgument("singles", ConstArray, F32, inputCount, single),
        filledArgument("doubles", ConstArray, F64, inputCount, [&] { return randomReal<double>(random); }),
        filledArgument("tiny", Value, I8, 1, integer),
        filledArgument("small", Value, U16, 1, integer),
        filledArgument("large", Value, I64, 1, integer),
        filledArgument("scale", Value, F32, 1, moderate),
        filledArgument("offset", Value, F64, 1, moderate),
        filledArgument("weights", ConstantMemory, F32, inputCount, single),
    };
}

template <typename Number>
bool agreeWithin(Number one, Number other, int ulps) {
    if constexpr (std::is_floating_point_v<Number>) {
        if (std::isnan(one) || std::isnan(other))
            return std::isnan(one) && std::isnan(other);
        for (int step = 0; step < ulps; ++step)
            one = std::nextafter(one, other);
        return one == other && std::signbit(one) == std::signbit(other);
    } else {
        return one == other;
    }
}

} // namespace

RandomKernel randomKernel(int seed) {
    constexpr auto blocks = std::to_array<simt::Dim3>(
        {{32}, {33}, {64}, {95}, {256}, {7, 9}, {16, 8}, {3, 50}, {5, 3, 7}, {4, 4, 4}, {1, 2, 19}, {13}});
    constexpr auto grids = std::to_array<simt::Dim3>({{2}, {5}, {2, 2}, {1, 3}, {2, 1, 2}});
    std::mt19937_64 random(seed);
    RandomKernel kernel{.source = {}, .launch = {}, .ulps = seed % 5 == 0 ? approximateUlps : 0};
    simt::KernelLaunch& launch = kernel.launch;
    launch.block = blocks.at(random() % blocks.size());
    launch.grid = grids.at(random() % grids.size());
    launch.sharedBytes = static_cast<int>(launch.block.count() * sizeof(std::uint64_t));

    KernelWriter writer(random);
    kernel.source = writer.source(launch.block.count(), kernel.ulps > 0);
    launch.arguments = randomArguments(random, launch.grid.count() * launch.block.count(), writer.cells());
    return kernel;
}

std::string firstDifference(const RandomKernel& kernel, const std::vector<simt::Argument>& one,
                            const std::vector<simt::Argument>& other) {
    const std::int64_t threads = kernel.launch.grid.count() * kernel.launch.block.count();
    std::ostringstream text;
    for (std::size_t index = 0; index < one.size() && text.view().empty(); ++index) {
        simt::withType(one[index].type, [&](auto first) {
            auto second = first;
            for (std::int64_t element = 0; element < one[index].elements(); ++element) {
                std::memcpy(&first, &one[index].bytes.at(element * sizeof first), sizeof first);
                std::memcpy(&second, &other.at(index).bytes.at(element * sizeof first), sizeof first);
                if (agreeWithin(first, second, kernel.ulps))
                    continue;
                text << one[index].name << '[' << element / threads << " * threads + " << element % threads
                     << "] is " << std::hex << std::hexfloat << std::showbase << +first << " in one run, and "
                     << +second << " in the other.";
                return;
            }
        });
    }
    return text.str();
}

} // namespace warpfield::test
