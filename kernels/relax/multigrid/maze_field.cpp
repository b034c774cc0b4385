#include "kernels/relax/multigrid/maze_field.h"

#include "kernels/relax/balance.h"

#include <algorithm>
#include <cmath>

namespace warpfield::relax::multigrid {

template <typename Use>
void MazeField::forEachLink(int i, int j, const Use& use) const {
    for (int y = std::max(j - 1, 0); y <= std::min(j + 1, ny_ - 1); ++y)
        for (int x = std::max(i - 1, 0); x <= std::min(i + 1, nx_ - 1); ++x) {
            const bool straight = (x == i) != (y == j);
            if ((straight || (diagonals_ && x != i)) && nodes_[at(x, y)] != insulator)
                use(at(x, y), !straight ? 1 : straight_ * (y == j ? widthAt(j, ny_) : widthAt(i, nx_)));
        }
}

template <typename Use>
void MazeField::forEachPoint(const Use& use) const {
    for (int j = 0; j < ny_; ++j)
        for (const Regions::Run& run : regions_.runsInRow(j))
            for (int i = run.first; i < run.end; ++i)
                use(i, j, run.region);
}

MazeField::MazeField(const Plate& plate)
    : values(static_cast<std::size_t>(plate.nx) * plate.ny), nx_(plate.nx), ny_(plate.ny),
      straight_(plate.link(1, plate.nx)), diagonals_(plate.stencil == Stencil::NinePoint), regions_(plate),
      nodes_(values.size(), insulator), multigrid_(describe(plate)) {}

double MazeField::bytes(const Plate& plate) {
    return 1.0 * plate.nx * plate.ny * (plate.stencil == Stencil::NinePoint ? 260 : 220);
}

Network MazeField::describe(const Plate& plate) {
    const SourceBalance balance(plate);
    for (int j = 0; j < ny_; ++j) {
        Plate::Row row = plate.row(j);
        balance.correct(row, j);
        for (int i = 0; i < nx_; ++i)
            if (row.inks[i] == Ink::Fixed) {
                const double value = row.values[i] + 0.0; // As in the weights, −0 becomes 0.
                nodes_[at(i, j)] = held;
                values[at(i, j)] = plate.precision == Precision::Single ? static_cast<float>(value) : value;
            } else if (row.inks[i] != Ink::Insulator) {
                nodes_[at(i, j)] = static_cast<int>(loads_.size());
                loads_.push_back(row.loads[i]);
            }
    }

    Network network;
    network.links.reserve(loads_.size() * (diagonals_ ? 8 : 4));
    forEachPoint([&](int i, int j, std::size_t index) {
        if (nodes_[at(i, j)] == held)
            return;
        // One leak fixes the constant of a region without a held point. Its loads cancel, so nothing flows
        // there.
        const Regions::Region& region = regions_[index];
        double leak = !region.held && i == region.i && j == region.j ? straight_ : 0;
        forEachLink(i, j, [&](std::size_t point, double conductance) {
            if (nodes_[point] == held)
                leak += conductance;
            else
                network.links.push_back({nodes_[point], static_cast<float>(conductance)});
        });
        network.addNode(leak);
    });
    return network;
}

void MazeField::clear() {
    for (std::size_t point = 0; point < values.size(); ++point)
        if (nodes_[point] != held)
            values[point] = 0;
}

void MazeField::startFromHeldValues() {
    std::vector<double> starts(regions_.size());
    forEachPoint([&](int i, int j, std::size_t region) {
        if (nodes_[at(i, j)] != held)
            forEachLink(i, j, [&](std::size_t point, double /*conductance*/) {
                if (nodes_[point] == held)
                    starts[region] = values[point];
            });
    });
    forEachPoint([&](int i, int j, std::size_t region) {
        if (nodes_[at(i, j)] != held)
            values[at(i, j)] = starts[region];
    });
}

void MazeField::improve(double accuracy) {
    std::vector<double> correction = loads_;
    double largest = 0;
    forEachPoint([&](int i, int j, std::size_t /*region*/) {
        const int node = nodes_[at(i, j)];
        if (node == held)
            return;
        forEachLink(i, j, [&](std::size_t point, double conductance) {
            correction[node] += conductance * (values[point] - values[at(i, j)]);
        });
        largest = std::max(largest, std::abs(correction[node]));
    });
    if (largest == 0)
        return;

    // In units of the largest residual, no problem's scale can overflow or underflow the dot products.
    for (double& residual : correction)
        residual /= largest;
    multigrid_.solve(correction, accuracy);
    if (!regions_.allHeld())
        removeMeans(correction);
    for (std::size_t point = 0; point < values.size(); ++point)
        if (nodes_[point] >= 0)
            values[point] += largest * correction[nodes_[point]];
}

/// Each point counts by the sum of its links, as in the mean that a Jacobi sweep keeps.
void MazeField::removeMeans(std::vector<double>& correction) const {
    std::vector<double> sums(regions_.size());
    std::vector<double> weights(regions_.size());
    forEachPoint([&](int i, int j, std::size_t region) {
        if (!regions_[region].held)
            forEachLink(i, j, [&](std::size_t /*point*/, double conductance) {
                sums[region] += conductance * correction[nodes_[at(i, j)]];
                weights[region] += conductance;
            });
    });
    forEachPoint([&](int i, int j, std::size_t region) {
        if (regions_[region].held)
            return;
        double& value = correction[nodes_[at(i, j)]];
        value = weights[region] > 0 ? value - sums[region] / weights[region] : 0;
    });
}

} // namespace warpfield::relax::multigrid
