#include "engine/simulations/enclosure/mesh/point_tree.h"

#include <nanoflann.hpp>

#include <array>

namespace warpfield {

struct PointTree::Index {
    using Metric = nanoflann::L2_Simple_Adaptor<double, Index>;

    // nanoflann asks for these three by name.
    // NOLINTBEGIN(readability-identifier-naming)
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t point, std::size_t axis) const {
        return points[point][static_cast<int>(axis)];
    }
    static bool kdtree_get_bbox(auto& /*box*/) { return false; }
    // NOLINTEND(readability-identifier-naming)

    explicit Index(std::vector<rays::Point> all) : points(std::move(all)), tree(3, *this) {}

    std::vector<rays::Point> points;
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Index, 3> tree;
};

PointTree::PointTree(std::vector<rays::Point> points) : index_(std::make_unique<Index>(std::move(points))) {}
PointTree::PointTree(PointTree&& other) noexcept = default;
PointTree::~PointTree() = default;

const rays::Point& PointTree::operator[](int index) const {
    return index_->points[index];
}

int PointTree::nearest(rays::Point point) const {
    std::uint32_t found = 0;
    double square = 0;
    index_->tree.knnSearch(std::array{point.x, point.y, point.z}.data(), 1, &found, &square);
    return static_cast<int>(found);
}

std::vector<int> PointTree::nearest(rays::Point point, std::size_t count) const {
    std::vector<std::uint32_t> found(count);
    std::vector<double> squares(count);
    count = index_->tree.knnSearch(std::array{point.x, point.y, point.z}.data(), count, found.data(),
                                   squares.data());
    found.resize(std::max<std::size_t>(count, 1)); // It finds none if the distances overflow.
    return {found.begin(), found.end()};
}

} // namespace warpfield
