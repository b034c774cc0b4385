#pragma once

#include "kernels/error.h"

namespace warpfield {

/// What requireMemory throws.
class Shortage : public InputError {
public:
    Shortage(const std::string& reason, double share) : InputError(reason), share(share) {}

    double share; ///< Of what was asked for, this much is to be had.
};

} // namespace warpfield
