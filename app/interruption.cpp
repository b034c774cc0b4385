#include "app/interruption.h"

#include <atomic>
#include <csignal>

namespace warpfield {
namespace {

std::atomic<bool> interrupted = false; // A signal handler can reach nothing but a global.

void handleSignals(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

} // namespace

Interruption::Interruption() {
    handleSignals([](int) { interrupted = true; });
}

Interruption::~Interruption() {
    handleSignals(SIG_DFL);
}

bool Interruption::take() const {
    return interrupted.exchange(false);
}

} // namespace warpfield
