// The settings of a scene that runs a user's kernel. docs/workshop.md says how each is written.
#pragma once

#include "engine/core/settings.h"

#include <QStringList>

#include <vector>

namespace warpfield {

/// The rows `code` and `solution` take a file's name, or the text itself if it has a line break. An editor
/// therefore ends its text with one. Their value is always the text.
struct SourceFile {
    QString text{};
    QString path{}; ///< Of the file that it was last read from. Empty if it is built in or part of a scene.
};

enum class KernelView { Values, Wrong, Solution, Input };

struct KernelSettings {
    SourceFile code{};
    SourceFile solution{};
    QString entry{}; ///< Empty if the file has one kernel.

    Size size{1024, 1};
    int blockDepth = 1; ///< The third side of Settings::block.
    QString grid{};     ///< Empty for enough blocks to cover the size.
    QString sharedBytes = "0";
    QStringList arguments{};
    qint64 seed = 1;

    QStringList limits{};
    std::vector<Size> checkSizes{};
    double allowance = 1e-5;

    qint64 iterations = 1;
    QStringList swap{}; ///< Two arrays, or none.
    double tolerance = 0;
    qint64 reportEvery = 10;

    QString task{}; ///< In Markdown.
    QStringList hints{};

    QString card = "a100"; ///< For which registers, occupancy and the roofline are given.
    KernelView view = KernelView::Values;
    QString shownArray{};      ///< The row `array`. Empty for the first that suits the view.
    int inspectedSize = 0;     ///< The row `inspect-size`: an index into KernelVerdict::sizes.
    qint64 inspectedBlock = 0; ///< The row `inspect-block`: a block's number, with x counting fastest.

    [[nodiscard]] bool repeats() const { return iterations > 1; }
};

} // namespace warpfield
