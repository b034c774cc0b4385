#include "ui/plate/shape_list.h"

#include "ui/plate/annotations.h"
#include "ui/plate/summaries.h"

#include <QColor>

namespace warpfield {

/// Rows are added and removed at the end and not reset, so that the list stays where it was scrolled to.
void ShapeList::showShapes(const std::vector<DrawnShape>& shapes, const PlateUnits& units) {
    const int before = static_cast<int>(shapes_.size());
    const int after = static_cast<int>(shapes.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    shapes_ = shapes;
    units_ = units;
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (after > 0)
        emit dataChanged(index(0), index(after - 1));
}

int ShapeList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shapes_.size());
}

QVariant ShapeList::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const DrawnShape& shape = shapes_[index.row()];
    const auto title = [&] {
        return nameInResults(shape, index.row()) + ": " + inkSummary(shape.ink, units_);
    };
    switch (role) {
    case Qt::DisplayRole: return title();
    case Qt::DecorationRole: return outlineColour(shape.ink.kind);
    case Qt::ToolTipRole:
        return "<p style='white-space: pre'>" +
               (title() + '\n' + placeSummary(shape, units_)).toHtmlEscaped() + "</p>";
    default: return {};
    }
}

} // namespace warpfield
