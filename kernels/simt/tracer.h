// Keeps the trace of one block, within bounds on its memory.
#pragma once

#include "kernels/simt/memory.h"

namespace warpfield::simt {

class Tracer {
public:
    explicit Tracer(std::int64_t block) : trace_{.block = block} {}

    void add(Request request);
    /// The block has come to the barrier on `line`, or with 0 to its end.
    void endPhase(int line, const Memory& memory, const Ordering& ordering);
    [[nodiscard]] BlockTrace& trace() { return trace_; }

private:
    BlockTrace trace_;
    std::int64_t elements_ = 0;
};

} // namespace warpfield::simt
