#pragma once

namespace warpfield::cpu {

/// oneTBB passes work between threads inside a library that the thread sanitizer cannot see into. This tells
/// the sanitizer that all before a give() comes before all after a later take(). In any other build it does
/// nothing.
class HandOver {
public:
    void give();
    void take();
};

} // namespace warpfield::cpu
