// Puts the counters of each line of source into words: a few for the margin, and sentences for its tool tip.
#pragma once

#include "engine/simulations/kernel/verdict.h"

namespace warpfield {

struct LineNote {
    QString brief;
    QString explanation;
    bool costly = false; ///< The line does more work than it needs to.
};

/// By line. The note that matters most comes first.
using LineNotes = std::map<int, std::vector<LineNote>>;

LineNotes notesOn(const SizeCheck& check);

/// Whether the launch has far more of this than the solution's.
bool exceedsSolution(const SizeCheck& check, std::int64_t simt::Counters::*counter);

} // namespace warpfield
