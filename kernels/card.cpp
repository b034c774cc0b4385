#include "kernels/card.h"

#include "kernels/error.h"

#include <algorithm>
#include <array>

namespace warpfield {
namespace {

constexpr int kibi = 1 << 10;
constexpr double mebi = 1 << 20;
constexpr double gibi = 1 << 30;

/// No limit rises above the real one, or launches would fail.
Card within(const Card& real, Card other) {
    for (const auto limit : {&Card::capability, &Card::multiprocessors, &Card::mostWarps, &Card::mostBlocks,
                             &Card::sharedBytes, &Card::blockSharedBytes})
        other.*limit = std::min(other.*limit, real.*limit);
    other.memoryBytes = std::min(other.memoryBytes, real.memoryBytes);
    other.movesPages = real.movesPages;
    other.isPretended = true;
    other.key = real.key;
    other.name = real.name + " as if a " + other.name;
    return other;
}

} // namespace

std::span<const Card> cards() {
    // The A100 is the SXM model with 80 GB, and the H100 is the SXM model.
    // clang-format off
    static const auto known = std::to_array<Card>({
        //                                                     shared memory of
        // key      name                cap. SMs warps blocks  an SM       a block     L2 cache    memory     bytes/s flop/s   double pages tick
        {"gtx-1660", "GeForce GTX 1660", 75,  22,  32, 16,  64 * kibi,  64 * kibi, 1.5 * mebi,  6 * gibi,  192e9, 5.03e12, 32, true, 1024},
        {"rtx-3060", "GeForce RTX 3060", 86,  28,  48, 16, 100 * kibi,  99 * kibi,   3 * mebi, 12 * gibi,  360e9, 12.7e12, 64, true, 1024},
        {"rtx-4060", "GeForce RTX 4060", 89,  24,  48, 24, 100 * kibi,  99 * kibi,  24 * mebi,  8 * gibi,  272e9, 15.1e12, 64, true, 1024},
        {"rtx-5060", "GeForce RTX 5060", 120, 30,  48, 24, 100 * kibi,  99 * kibi,  32 * mebi,  8 * gibi,  448e9, 19.2e12, 64, true, 1024},
        {"t4",       "T4",               75,  40,  32, 16,  64 * kibi,  64 * kibi,   4 * mebi, 16 * gibi,  320e9,  8.1e12, 32, true, 1024},
        {"a100",     "A100",             80,  108, 64, 32, 164 * kibi, 163 * kibi,  40 * mebi, 80 * gibi, 2039e9, 19.5e12,  2, true, 1024},
        {"h100",     "H100",             90,  132, 64, 32, 228 * kibi, 227 * kibi,  50 * mebi, 80 * gibi, 3350e9,   67e12,  2, true,   32},
    });
    // clang-format on
    return known;
}

const Card& cardNamed(std::string_view key) {
    std::string keys;
    for (const Card& card : cards()) {
        if (card.key == key)
            return card;
        keys += (keys.empty() ? "" : ", ") + std::string(card.key);
    }
    throw InputError("There is no card " + std::string(key) + ". The cards are " + keys + ".");
}

Card pretending(Card real, std::string_view description) {
    const std::size_t plus = description.find('+');
    if (plus != std::string_view::npos)
        return pretending(pretending(real, description.substr(0, plus)), description.substr(plus + 1));
    if (description == "wsl") {
        real.name += " as if under WSL";
        real.movesPages = false;
    } else if (description == "slow") {
        real.name += " as if very slow";
        real.bytesPerSecond = 3e7;
        real.singleFlopsPerSecond = 3e8 * real.doublePenalty;
    } else {
        return within(real, cardNamed(description));
    }
    real.isPretended = true;
    return real;
}

} // namespace warpfield
