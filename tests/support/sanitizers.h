// What the sanitizers need in order to get on with Qt. Other builds get none of it.
#pragma once

namespace warpfield::test {

/// To be called before Qt unloads the OpenGL driver, whose own memory would then seem lost.
void checkForLeaks();

} // namespace warpfield::test
