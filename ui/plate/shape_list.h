// A plate's shapes as the rows of a list. Only the rows in view are ever put into words.
#pragma once

#include "engine/simulations/plate/units.h"

#include <QAbstractListModel>

namespace warpfield {

class ShapeList final : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void showShapes(const std::vector<DrawnShape>& shapes, const PlateUnits& units);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<DrawnShape> shapes_;
    PlateUnits units_;
};

} // namespace warpfield
