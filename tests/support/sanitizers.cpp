#include "tests/support/sanitizers.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/// Qt's look for a session bus leaks the text of its error, and Fontconfig a part of its configuration.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\nleak:libfontconfig.so";
}

void warpfield::test::checkForLeaks() {
    __lsan_do_leak_check();
}
#else
void warpfield::test::checkForLeaks() {}
#endif

#ifdef __SANITIZE_THREAD__
#include <cstdarg>

extern "C" int __clone(int (*child)(void*), void* stack, int flags, void* argument, ...);

/// QProcess starts its child in our own memory. The sanitizer's clone takes that for a fork, and stops
/// watching us.
extern "C" int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) noexcept {
    std::va_list rest;
    va_start(rest, argument);
    int* childFile = va_arg(rest, int*);
    va_end(rest);
    return __clone(child, stack, flags, argument, childFile, nullptr, nullptr);
}
#endif
