// Threads, blocks and elements, named as a kernel's code would name them.
#pragma once

#include "kernels/simt/launch.h"

#include <QString>

namespace warpfield {

/// "5", "(5, 2)" or "(5, 2, 0)": only the directions in which `sides` has an extent.
QString placeText(simt::Dim3 place, simt::Dim3 sides);

/// "tile[3][17]". Without sides, "a[113]".
QString elementText(const std::string& array, std::int64_t element, const std::vector<int>& sides = {});

/// Division that rounds down, also below zero, where a stray index may lie.
constexpr std::int64_t floorDivide(std::int64_t value, std::int64_t by) {
    return value / by - (value % by < 0 ? 1 : 0);
}

} // namespace warpfield
