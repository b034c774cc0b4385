#include "engine/simulations/plate/general/heat_through.h"

#include "engine/simulations/plate/field_data.h"

#include <QHash>

namespace warpfield {
namespace {

constexpr int noBody = -1;

/// Goes up the rows of points, with the bodies of the cells below and above at hand.
class OutlineWalk {
public:
    OutlineWalk(const Layout& layout, const conduction::Volumes& volumes)
        : layout_(layout), volumes_(volumes), below_(layout.grid.nx + 1, noBody), above_(below_) {
        QHash<QString, int> bodies;
        for (std::size_t index = 0; index < layout.shapes.size(); ++index) {
            const QString name = nameInResults(layout.shapes[index], index);
            const bool material = layout.shapes[index].ink.kind == ShapeInk::Kind::Material;
            if (material && !bodies.contains(name)) {
                bodies[name] = static_cast<int>(flows_.size());
                flows_.push_back({name});
            }
            bodyOfShape_.push_back(material ? bodies[name] : noBody);
        }
    }

    void takeRow(const FieldRegion& u, int j) {
        below_.swap(above_);
        std::ranges::fill(above_, noBody);
        if (j < layout_.matter.rows())
            for (const auto& [first, end, shape] : layout_.matter.row(j))
                for (int i = first; i < end; ++i)
                    above_[i + 1] = volumes_.solid(i, j) ? bodyOfShape_[shape] : noBody;
        for (int i = 0; i < layout_.grid.nx; ++i) {
            const std::array around{below_[i], below_[i + 1], above_[i], above_[i + 1]};
            if (std::ranges::count(around, around[0]) < 4 || volumes_.holder(i, j) != conduction::noBoundary)
                takePoint(u, {i, j}, around);
        }
    }

    [[nodiscard]] const std::vector<HeatAccount::Flow>& flows() const { return flows_; }

private:
    void takePoint(const FieldRegion& u, conduction::Point point, const std::array<int, 4>& around) {
        for (int first = 0; first < 4; ++first) {
            const int body = around[first];
            if (body == noBody || std::ranges::find(around, body) != around.begin() + first)
                continue;
            double leaving = 0;
            for (int cell = first; cell < 4; ++cell)
                if (around[cell] == body)
                    leaving += heatFromCell(u, point, cell % 2 == 0 ? -1 : 1, cell < 2 ? -1 : 1);
            flows_[body].watts += std::max(leaving, 0.0);
        }
    }

    /// What the cell in the direction (di, dj) gives to a point at its corner, as the equations count it.
    [[nodiscard]] double heatFromCell(const FieldRegion& u, conduction::Point point, int di, int dj) const {
        const conduction::Problem& p = volumes_.problem();
        const auto [i, j] = point;
        const double x = (i + 0.5 * di) * p.dx();
        const double quarterDepth = p.depthAt((i + 0.25 * di) * p.dx());
        const double k = p.conductivity[p.cell(std::min(i, i + di), std::min(j, j + dj))];
        return k * p.depthAt(x) * p.dy() / 2 * (u(i + di, j) - u(i, j)) / p.dx() +
               k * quarterDepth * p.dx() / 2 * (u(i, j + dj) - u(i, j)) / p.dy() +
               p.source(x, (j + 0.5 * dj) * p.dy(), 0) * quarterDepth * p.dx() * p.dy() / 4;
    }

    const Layout& layout_;
    const conduction::Volumes& volumes_;
    std::vector<int> below_, above_; ///< Cell i is at i + 1, so that each point has a cell on either side.
    std::vector<int> bodyOfShape_;
    std::vector<HeatAccount::Flow> flows_;
};

} // namespace

std::vector<HeatAccount::Flow> heatThroughMaterials(const Layout& layout, const conduction::Solver& solver) {
    OutlineWalk walk(layout, solver.volumes());
    if (!walk.flows().empty())
        forEachRowWithNeighbours(layout.grid, solver,
                                 [&](const FieldRegion& u, int j) { walk.takeRow(u, j); });
    return walk.flows();
}

} // namespace warpfield
