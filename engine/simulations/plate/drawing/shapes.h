// The shapes that are drawn on a plate.
#pragma once

#include "engine/simulations/plate/conditions/surroundings.h"

#include <QPointF>

#include <vector>

namespace warpfield {

/// What a shape is made of. Each value is a formula, or empty if it is not given.
struct ShapeInk {
    enum class Kind {
        Erase, ///< The plate's own material again.
        Fixed,
        Insulator,
        Source, ///< It heats whatever material lies under it.
        Material,
        Fluid,
    };

    Kind kind = Kind::Fixed;
    QString value{};    ///< The fixed value, or the strength of the source. A material may be a source too.
    QString material{}; ///< A name in the table, which gives what the next two do not.
    QString conductivity{};
    QString capacity{}; ///< With no material either, it is the plate's.
    Surroundings fluid{};

    [[nodiscard]] bool heats() const { return kind != Kind::Fixed && !value.isEmpty(); }
    [[nodiscard]] QStringList formulas() const {
        return fluid.formulas() << value << conductivity << capacity;
    }
    bool operator==(const ShapeInk&) const = default;
};

/// Geometry in the plate's coordinates, so that it outlasts any one mesh.
struct DrawnShape {
    enum class Form { Brush, Line, Rectangle, Circle };

    Form form = Form::Brush;
    ShapeInk ink{};
    QString name{}; ///< Shapes of one name share one heat flow.
    /// A brush's path, a line's ends, two opposite corners, or a circle's centre.
    std::vector<QPointF> points{};
    double radius = 0;
    double width = 0; ///< Of the path or the outline. 0 is as thin as the mesh allows.
    bool filled = false;

    bool operator==(const DrawnShape&) const = default;
};

/// What results call the shape at `index` of a plate's list: its own name, or else "shape1" and so on.
inline QString nameInResults(const DrawnShape& shape, std::size_t index) {
    return shape.name.isEmpty() ? QString("shape%1").arg(index + 1) : shape.name;
}

} // namespace warpfield
