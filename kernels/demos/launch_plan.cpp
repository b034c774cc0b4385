#include "kernels/demos/launch_plan.h"

#include "kernels/launch_time.h"

namespace warpfield::demos {
namespace {

double secondsPerTile(const Setup& setup, const Card& card) {
    const Extent block = setup.block();
    const auto points = static_cast<double>(block.count());
    const bool nested = setup.scene == Scene::NestedStruct;
    const double bytes = points * 2 * (nested ? sizeof(double) : sizeof(float));
    const double working = std::max(slowdownOf({block.x, block.y * block.z}) * secondsToMove(card, bytes),
                                    secondsToStartBlocks(card, 1));
    return working + (nested && setup.memory == Memory::Managed ? secondsToPageIn(card, bytes) : 0);
}

} // namespace

int roundsInOneLaunch(const Setup& setup, const Card& card) {
    constexpr double barrierSeconds = 3e-6;
    const double stepSeconds =
        barrierSeconds + static_cast<double>(setup.blocks().count()) * secondsPerTile(setup, card);
    return static_cast<int>(longestLaunchSeconds / (setup.stepsOfRound() * stepSeconds));
}

std::vector<Part> partsOf(const Setup& setup, const Card& card, int rounds) {
    std::vector<Part> parts;
    const auto shareTiles = [&](Part part) {
        const int steps = part.rounds * (part.endStep - part.firstStep);
        inShortLaunches(setup.blocks().count(), steps * secondsPerTile(setup, card),
                        [&](unsigned first, unsigned tiles) {
                            part.firstTile = static_cast<int>(first);
                            part.endTile = static_cast<int>(first + tiles);
                            parts.push_back(part);
                        });
    };
    // Only within one step are the tiles independent. The broken kernel takes no heed of that.
    if (setup.mistake == Mistake::BlockBarrier ||
        (setup.fusesRounds() && rounds <= roundsInOneLaunch(setup, card))) {
        shareTiles({.rounds = rounds, .endStep = setup.stepsOfRound()});
        return parts;
    }
    for (int round = 0; round < rounds; ++round)
        for (int step = 0; step < setup.stepsOfRound(); ++step)
            shareTiles({.firstStep = step, .endStep = step + 1});
    return parts;
}

} // namespace warpfield::demos
