// Labels on a lattice of points or cells. Each row is a sorted list of runs that do not overlap, so a drawing
// takes room for its outline, and not for its area.
#pragma once

#include <algorithm>
#include <vector>

namespace warpfield {

template <typename Label>
class Runs {
public:
    struct Run {
        int first = 0;
        int end = 0;
        Label label{};
    };

    Runs(int columns, int rows) : columns_(columns), rows_(rows) {}

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] const std::vector<Run>& row(int j) const { return rows_[j]; }
    [[nodiscard]] bool empty() const { return std::ranges::all_of(rows_, &std::vector<Run>::empty); }

    /// The label of a place on the lattice, or `none` if it has none.
    [[nodiscard]] Label at(int i, int j, Label none) const {
        const auto run = std::ranges::upper_bound(rows_[j], i, {}, &Run::end);
        return run != rows_[j].end() && run->first <= i ? run->label : none;
    }

    /// Covers whatever lies under the run, and joins it to neighbours of the same label.
    void paint(int j, Run run) {
        erase(j, run.first, run.end);
        std::vector<Run>& runs = rows_[j];
        auto next = std::ranges::lower_bound(runs, run.end, {}, &Run::first);
        if (next != runs.end() && next->first == run.end && next->label == run.label) {
            run.end = next->end;
            next = runs.erase(next);
        }
        if (next != runs.begin() && (next - 1)->end == run.first && (next - 1)->label == run.label)
            (next - 1)->end = run.end;
        else
            runs.insert(next, run);
    }

    void erase(int j, int first, int end) {
        std::vector<Run>& runs = rows_[j];
        const auto from = std::ranges::upper_bound(runs, first, {}, &Run::end);
        const auto to = std::ranges::lower_bound(runs, end, {}, &Run::first);
        if (from >= to)
            return;
        const Run left{from->first, first, from->label};
        const Run right{end, (to - 1)->end, (to - 1)->label};
        auto gap = runs.erase(from, to);
        for (const Run& rest : {right, left})
            if (rest.first < rest.end)
                gap = runs.insert(gap, rest);
    }

private:
    int columns_;
    std::vector<std::vector<Run>> rows_;
};

} // namespace warpfield
