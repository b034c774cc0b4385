// A box for each warp slot of a multiprocessor. Neighbouring blocks differ in colour.
#pragma once

#include "kernels/lab/occupancy.h"

#include <QWidget>

namespace warpfield {

class WarpSlots final : public QWidget {
public:
    WarpSlots();

    void showOccupancy(const lab::Occupancy& occupancy);

private:
    void paintEvent(QPaintEvent* event) override;

    lab::Occupancy occupancy_;
};

} // namespace warpfield
