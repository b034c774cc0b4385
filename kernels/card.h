// The one description of a GPU, from which all planning takes its limits and rates.
#pragma once

#include "kernels/execution.h"

#include <span>
#include <string>
#include <string_view>

namespace warpfield {

/// A multiprocessor issues instructions for this many warps at once.
constexpr int schedulers = 4;

/// The rates are peaks at the boost clock. None of them is measured.
struct Card {
    const char* key = ""; ///< As flags and scenes spell it: "rtx-3060". Empty for a card of this machine.
    std::string name;     ///< "GeForce RTX 3060".
    int capability = 0;   ///< The compute capability without its point: 86.
    int multiprocessors = 0;
    int mostWarps = 0;   ///< On one multiprocessor.
    int mostBlocks = 0;  ///< Likewise.
    int sharedBytes = 0; ///< Likewise.
    int blockSharedBytes = 0;
    double cacheBytes = 0;
    double memoryBytes = 0;
    double bytesPerSecond = 0;
    double singleFlopsPerSecond = 0;
    int doublePenalty = 1; ///< Double precision is so many times slower than single.
    /// Whether managed memory moves page by page while kernels run. Under WSL it does not.
    bool movesPages = true;
    /// Readings of the GPU's clock are rounded down to a multiple of this. A real clock does that itself.
    int tickNanoseconds = 1;
    int blockRegisters = 65'536;
    /// From the host's memory. Every card here has at least this, which is PCI Express 3.0 with 16 lanes.
    double hostBytesPerSecond = 16e9;
    /// Work is planned for this description but runs on another card, so its times are those of neither.
    bool isPretended = false;

    [[nodiscard]] double flopsPerSecond(Precision precision) const {
        return precision == Precision::Single ? singleFlopsPerSecond : singleFlopsPerSecond / doublePenalty;
    }
    [[nodiscard]] bool isSlowInDouble() const { return doublePenalty > 4; }
    /// The multiply-adds in single precision that a multiprocessor starts in a cycle.
    [[nodiscard]] int singleLanes() const {
        return capability == 60 || (capability >= 70 && capability <= 80) ? 64 : 128;
    }
    [[nodiscard]] double cyclesPerSecond() const {
        return singleFlopsPerSecond / 2 / multiprocessors / singleLanes();
    }
    /// For how many cycles one warp's multiply-add keeps a scheduler's share of the arithmetic busy.
    [[nodiscard]] double cyclesPerOperation(Precision precision) const {
        return 1.0 * warpLanes * schedulers / singleLanes() *
               (precision == Precision::Single ? 1 : doublePenalty);
    }
};

/// Cards that people own, by their makers' figures.
std::span<const Card> cards();
/// Throws InputError if there is none with this key.
const Card& cardNamed(std::string_view key);

/// `real` within the limits, and with the rates, of what `description` names: the key of a card, "wsl",
/// "slow", or several with a plus between them. Its name says so. A slow card must launch even a small plate
/// in parts.
Card pretending(Card real, std::string_view description);

} // namespace warpfield
