// All that is known about a user's kernel. Frame::detail holds a SharedVerdict, whose pointer changes only
// when its contents do.
#pragma once

#include "engine/core/plot.h"
#include "engine/core/settings.h"
#include "engine/simulations/kernel/toolchain/compilation.h"
#include "kernels/simt/findings.h"
#include "kernels/simt/trace.h"

#include <memory>

namespace warpfield {

/// How an array lies in the heatmap: row after row from the bottom, with each cell's centre at its column
/// and row, counted from 0.
struct ArrayLayout {
    QString name{};
    qint64 elements = 0;
    int columns = 1;
    bool folded = false; ///< It is one long row, cut into many.

    [[nodiscard]] int rows() const { return static_cast<int>((elements + columns - 1) / columns); }
    /// An element beyond the array's ends lies beyond the picture, or in its blank last cells.
    [[nodiscard]] QPointF cellOf(qint64 element) const {
        const qint64 column = (element % columns + columns) % columns;
        const qint64 row = (element - column) / columns;
        return {static_cast<double>(column), static_cast<double>(row)};
    }
    [[nodiscard]] std::optional<qint64> elementAt(QPointF point) const {
        if (point.x() <= -0.5 || point.x() >= columns - 0.5 || point.y() <= -0.5 || point.y() >= rows())
            return std::nullopt;
        const qint64 element = qRound64(point.y()) * columns + qRound64(point.x());
        return element < elements ? std::optional(element) : std::nullopt;
    }
};

/// The values of one array that are not the solution's.
struct Mismatch {
    QString array;
    qint64 count = 0;
    qint64 element = 0; ///< The first of them.
    double got = 0;
    double wanted = 0;
    QString text{}; ///< All this in a sentence.
};

/// What came of one size.
struct SizeCheck {
    Size size;
    simt::Dim3 grid{};
    simt::Dim3 block{};
    int sharedBytes = 0;               ///< Dynamic.
    std::vector<ArrayLayout> arrays{}; ///< In the order of the arguments.

    bool simulated = true; ///< If not, it was too large for that, and only ran on the GPU.
    simt::Findings findings{};
    std::optional<simt::Counters> solutionCounters{};
    std::vector<Mismatch> mismatches{};
    QString failure{}; ///< Its first fault or wrong value, in a sentence. Empty if it passed.

    [[nodiscard]] bool passed() const { return failure.isEmpty(); }
};

struct LimitCheck {
    QString text;     ///< As the scene has it.
    double value = 0; ///< Of its left side.
    double bound = 0; ///< Of its right side.
    bool met = false;
};

/// The seconds of one launch on a real GPU.
struct GpuTimes {
    QString gpu;
    double kernel = 0;
    std::optional<double> solution{};
    double copy = 0; ///< Of a plain copy that moves as many bytes as the arrays hold.
};

struct KernelVerdict {
    QString source; ///< The code that all this is about.
    std::vector<Diagnostic> diagnostics{};
    /// Why the code was not run: it does not compile or fit, the scene is at fault, or there is no compiler.
    /// Then there are no `sizes`, and the heatmap is the last good one, or blank.
    QString obstacle{};
    QString ptx{};
    QString kernel{}; ///< Its name.

    bool passed = false;
    QString sentence{};
    bool valuesChecked = false;     ///< Without a solution they are not.
    std::vector<SizeCheck> sizes{}; ///< The scene's own size, and then the `check-sizes`.
    std::vector<LimitCheck> limits{};

    const Card* card = nullptr; ///< The chosen one, to which the next three belong.
    lab::KernelResources resources{};
    lab::Occupancy occupancy{};
    Plot roofline{};

    std::optional<GpuTimes> gpuTimes{};
    QString gpuRemark{}; ///< Why there are none, or how the GPU's run failed.

    int inspected = 0;        ///< Which of the `sizes` the heatmap and the trace show.
    ArrayLayout pictured{};   ///< The array in the heatmap.
    simt::BlockTrace trace{}; ///< Of the inspected block in the first launch, or of the grid's last block.

    [[nodiscard]] const SizeCheck& inspectedCheck() const { return sizes[inspected]; }
    /// At all sizes together.
    [[nodiscard]] qint64 wrongValues() const {
        qint64 count = 0;
        for (const SizeCheck& check : sizes)
            for (const Mismatch& mismatch : check.mismatches)
                count += mismatch.count;
        return count;
    }
};

using SharedVerdict = std::shared_ptr<const KernelVerdict>;

} // namespace warpfield
