// How a GPU's launches share the work of a small scene, so that each of them is short.
#pragma once

#include "kernels/card.h"
#include "kernels/demos/experiment.h"

namespace warpfield::demos {

/// What one launch does. A step is one pass over the values, and a tile is what one block covers. Unless the
/// scene is huge or its blocks are tiny, a part has all the tiles.
struct Part {
    int rounds = 1;
    int firstStep = 0; ///< Within a round.
    int endStep = 0;
    int firstTile = 0;
    int endTile = 0;

    [[nodiscard]] WARPFIELD_HD bool hasStep(int step) const { return step >= firstStep && step < endStep; }
    [[nodiscard]] int tiles() const { return endTile - firstTile; }
};

/// How many rounds a kernel that does many has time for. With 0 even one is too long.
int roundsInOneLaunch(const Setup& setup, const Card& card);

/// The launches that do so many rounds, in their order.
std::vector<Part> partsOf(const Setup& setup, const Card& card, int rounds);

} // namespace warpfield::demos
