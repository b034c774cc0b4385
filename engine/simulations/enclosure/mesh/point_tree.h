// Finds the nearest of many points, with nanoflann's k-d tree.
#pragma once

#include "kernels/rays/vector.h"

#include <memory>
#include <vector>

namespace warpfield {

class PointTree {
public:
    /// There must be at least one.
    explicit PointTree(std::vector<rays::Point> points);
    PointTree(PointTree&& other) noexcept;
    ~PointTree();

    [[nodiscard]] const rays::Point& operator[](int index) const;
    [[nodiscard]] int nearest(rays::Point point) const;
    /// The nearest first. Fewer only if there are no more.
    [[nodiscard]] std::vector<int> nearest(rays::Point point, std::size_t count) const;

private:
    struct Index;
    std::unique_ptr<Index> index_;
};

} // namespace warpfield
