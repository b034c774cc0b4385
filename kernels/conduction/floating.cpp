#include "kernels/conduction/floating.h"

#include <queue>

namespace warpfield::conduction {
namespace {

/// Marks the points that solid cells join to `start`, and calls `visit(point)` for each that is new.
template <typename Visit>
void flood(const Volumes& volumes, Point start, std::vector<bool>& reached, const Visit& visit) {
    std::queue<Point> front;
    const auto reach = [&](int i, int j) {
        if (const std::size_t point = volumes.problem().point(i, j); !reached[point]) {
            reached[point] = true;
            visit(point);
            front.push({i, j});
        }
    };
    for (reach(start.i, start.j); !front.empty(); front.pop()) {
        const auto [i, j] = front.front();
        for (const int dj : {-1, 1})
            for (const int di : {-1, 1})
                if (volumes.solid(std::min(i, i + di), std::min(j, j + dj))) {
                    reach(i + di, j);
                    reach(i, j + dj);
                }
    }
}

} // namespace

FloatingRegions findFloatingRegions(const Volumes& volumes, const Boundaries& boundaries) {
    const Problem& p = volumes.problem();
    std::vector<Point> outlets;
    for (const HeldPoint& point : std::span(boundaries.held()).first(boundaries.heldInContact()))
        outlets.push_back({point.i, point.j});
    for (const auto& [i, j, exchange] : boundaries.surface())
        if (exchange.conductance > 0 || exchange.emittance > 0)
            outlets.push_back({i, j});
    if (volumes.allSolid() && !outlets.empty())
        return {};

    std::vector<bool> reached(p.points());
    for (const Point outlet : outlets)
        flood(volumes, outlet, reached, [](std::size_t) {});

    std::vector<float> gains = volumes.sources(0);
    for (const auto& [i, j, exchange] : boundaries.surface())
        gains[p.point(i, j)] += static_cast<float>(exchange.gain);

    constexpr double rounding = 1e-6;
    FloatingRegions floating;
    for (int j = 0; j < p.ny; ++j)
        for (int i = 0; i < p.nx; ++i) {
            if (reached[p.point(i, j)] || !volumes.conducts(i, j))
                continue;
            double net = 0;
            double gross = 0;
            flood(volumes, {i, j}, reached, [&](std::size_t point) {
                net += gains[point];
                gross += std::abs(gains[point]);
            });
            floating.anchors.push_back({i, j});
            if (!floating.trapped && std::abs(net) > rounding * gross)
                floating.trapped = {i, j, net};
            if (!floating.unlevelled && gross > 0)
                floating.unlevelled = {i, j};
        }
    return floating;
}

} // namespace warpfield::conduction
