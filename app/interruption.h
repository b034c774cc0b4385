#pragma once

namespace warpfield {

/// While it lives, Ctrl-C or a request to terminate only raises a flag, so that the work can end in order.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    /// Whether one has come since the last call.
    [[nodiscard]] bool take() const;
};

} // namespace warpfield
