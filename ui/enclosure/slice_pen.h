// Draws the line of a profile on the flat view of a slice.
#pragma once

#include "engine/simulations/enclosure/display/edges.h"
#include "kernels/rays/slice.h"

#include <QObject>
#include <QPointF>

namespace warpfield {

class FieldView;

class SlicePen final : public QObject {
    Q_OBJECT

public:
    explicit SlicePen(FieldView& view);

    /// It takes the left button while it has a plane to draw on.
    void setPlane(const std::optional<rays::Plane>& plane);

signals:
    void lineDrawn(warpfield::rays::Point from, warpfield::rays::Point to);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    /// The nearest point of the part of the slice that is shown.
    [[nodiscard]] rays::Point pointAt(QPointF pixel) const;
    void showLine();

    FieldView& view_;
    std::optional<rays::Plane> plane_;
    std::optional<Edge> line_;
};

} // namespace warpfield
