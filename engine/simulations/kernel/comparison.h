// Tells right values from wrong ones. Integers must be equal; floating values may differ as sums do that are
// taken in another order.
#pragma once

#include "engine/simulations/kernel/cases.h"
#include "engine/simulations/kernel/elements.h"

namespace warpfield::workshop {

class Comparison {
public:
    Comparison(Elements got, Elements wanted, double allowance);

    [[nodiscard]] bool isWrong(qint64 element) const;

private:
    Elements got_;
    Elements wanted_;
    double allowance_;
    double meanMagnitude_ = 0; ///< It stands in for the size of the terms, where they cancel.
};

/// Rounding errors add up like a random walk.
double allowanceAfter(qint64 launches, double allowance);

/// One for each array that has wrong values.
std::vector<Mismatch> mismatchesOf(const Case& at, const std::vector<simt::Argument>& got,
                                   const std::vector<simt::Argument>& wanted, double allowance);

/// Among the elements that both have written. It is NaN if any change is.
double largestChange(Elements before, Elements after);

/// "b[70] (column 6, row 1)".
QString elementName(const ArrayLayout& layout, qint64 element);

} // namespace warpfield::workshop
