// The threads of a launch's last block, a warp to a row.
#pragma once

#include <QWidget>

#include <vector>

namespace warpfield {

class LastBlock final : public QWidget {
public:
    /// Without threads it hides.
    void showThreads(const std::vector<bool>& atWork);

private:
    [[nodiscard]] int warps() const;
    void paintEvent(QPaintEvent* event) override;

    std::vector<bool> atWork_;
};

} // namespace warpfield
