// What has been drawn on a plate, once it has been cut into rows of grid points.
#pragma once

#include <cstdint>

namespace warpfield::relax {

enum class Ink : std::uint8_t {
    Erase,     ///< An ordinary point again.
    Fixed,     ///< Held at a value.
    Insulator, ///< No heat passes.
    Source,    ///< An ordinary point, with a value added to the plate's source.
};

/// Neighbouring points of one row. A later mark replaces an earlier one.
struct Mark {
    int row = 0;
    int firstColumn = 0;
    int endColumn = 0;
    Ink ink = Ink::Erase;
    double value = 0;
};

} // namespace warpfield::relax
