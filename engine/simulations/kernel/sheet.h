// One array as the heatmap shows it, with a square cell for each element.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/kernel/verdict.h"

#include <functional>

namespace warpfield::workshop {

/// It may refer to the arrays of a run, and so is good only until that moves on.
struct Sheet {
    ArrayLayout layout{.elements = 1};
    std::function<double(qint64 element)> valueAt = [](qint64) { return qQNaN(); };
    QString quantity{};
    QString remark{};
    bool marksElements = false; ///< Its values are 0 and 1, and no 1 may fall between the pixels.

    void draw(const Viewport& viewport, Heatmap& heatmap) const;
    /// A sheet that outlasts the run. It is blank if that would take much memory.
    [[nodiscard]] Sheet kept() const;
};

} // namespace warpfield::workshop
