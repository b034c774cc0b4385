// What the sanitizers need in order to get on with Qt. Other builds get none of it.
#pragma once

namespace warpfield::test {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool sanitizerTakesMemory = true;
#else
constexpr bool sanitizerTakesMemory = false;
#endif

#ifdef __SANITIZE_THREAD__
constexpr bool sanitizerDefersSignals = true;
#else
constexpr bool sanitizerDefersSignals = false;
#endif

/// To be called before Qt unloads the OpenGL driver, whose own memory would then seem lost.
void checkForLeaks();

} // namespace warpfield::test
