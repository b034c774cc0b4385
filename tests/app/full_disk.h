#pragma once

#include <sys/resource.h>

#include <csignal>

namespace warpfield::test {

/// While it lives, programs inherit a limit on file size, which fails their writes as a full disk would.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit tight{bytes, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit usual_{};
};

} // namespace warpfield::test
