#include "engine/simulations/plate/general/resolution.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/error_estimate.h"
#include "engine/simulations/plate/grid.h"
#include "engine/simulations/plate/units.h"

#include <QRectF>

#include <cmath>

namespace warpfield {
namespace {

/// What lies between two parallel sides, or across a stroke or a small circle.
struct Layer {
    enum class Across { X, Y, Any };

    Across across = Across::Any;
    double from = 0;
    double to = 0;
    QString name;

    [[nodiscard]] double thickness() const { return to - from; }

    [[nodiscard]] double spacing(const PlateGrid& grid) const {
        return across == Across::X   ? grid.dx()
               : across == Across::Y ? grid.dy()
                                     : std::max(grid.dx(), grid.dy());
    }
    [[nodiscard]] bool thinnerThanCell(const PlateGrid& grid) const {
        return thickness() < (1 - tolerableShare) * spacing(grid);
    }
    [[nodiscard]] double meshed(const PlateGrid& grid) const {
        const double h = spacing(grid);
        return across == Across::Any ? thickness()
                                     : h * (std::floor(to / h + 0.5) - std::floor(from / h + 0.5));
    }
    /// The share by which its thickness is wrong, and more than 1 if it is thinner than a cell.
    [[nodiscard]] double fault(const PlateGrid& grid) const {
        return thinnerThanCell(grid) ? 2 - thickness() / spacing(grid)
                                     : std::abs(meshed(grid) / thickness() - 1);
    }
};

/// Of a filled rectangle or of the plate, at right angles to the axis along which layers are sought.
struct LayerSide {
    double position;
    double low;
    double high;
    int shape; ///< −1 for the plate.
};

QString quotedShape(const PlateSettings& settings, int shape) {
    return shape < 0 ? "the edge" : '"' + nameInResults(settings.shapes[shape], shape) + '"';
}

std::vector<LayerSide> sidesAlong(const PlateSettings& settings, const QRectF& plate, bool alongX) {
    std::vector<LayerSide> sides;
    const auto add = [&](const QRectF& box, int shape) {
        const QRectF turned = alongX ? box : QRectF(box.y(), box.x(), box.height(), box.width());
        for (const double position : {turned.left(), turned.right()})
            sides.push_back({position, turned.top(), turned.bottom(), shape});
    };
    for (int index = 0; index < std::ssize(settings.shapes); ++index)
        if (const DrawnShape& shape = settings.shapes[index];
            shape.form == DrawnShape::Form::Rectangle && shape.filled)
            if (const QRectF box = QRectF(shape.points.front(), shape.points.back()) & plate; !box.isEmpty())
                add(box, index);
    add(plate, -1);
    std::ranges::stable_sort(sides, {}, &LayerSide::position);
    return sides;
}

/// From each side to the next one that faces it.
void addLayersAlong(Layer::Across axis, const PlateSettings& settings, std::vector<Layer>& layers) {
    const PlateGrid grid = gridOf(settings);
    const std::vector<LayerSide> sides =
        sidesAlong(settings, {0, 0, grid.width, grid.height}, axis == Layer::Across::X);
    const double h = axis == Layer::Across::X ? grid.dx() : grid.dy();
    const double touching = 1e-9 * std::max(grid.width, grid.height);
    for (auto side = sides.begin(); side != sides.end(); ++side)
        for (auto next = side + 1;
             next != sides.end() && next->position - side->position < h / tolerableShare; ++next) {
            if (next->position - side->position <= touching ||
                std::min(side->high, next->high) - std::max(side->low, next->low) <= touching)
                continue;
            const bool own = side->shape == next->shape;
            if (!own || side->shape < 0 || settings.shapes[side->shape].ink.kind != ShapeInk::Kind::Fixed)
                layers.push_back(
                    {axis, side->position, next->position,
                     own ? "The shape " + quotedShape(settings, side->shape)
                         : QString("The layer between %1 and %2")
                               .arg(quotedShape(settings, side->shape), quotedShape(settings, next->shape))});
            break;
        }
}

std::vector<Layer> layersOf(const PlateSettings& settings) {
    std::vector<Layer> layers;
    addLayersAlong(Layer::Across::X, settings, layers);
    addLayersAlong(Layer::Across::Y, settings, layers);
    for (int index = 0; index < std::ssize(settings.shapes); ++index) {
        const DrawnShape& shape = settings.shapes[index];
        const bool disc = shape.form == DrawnShape::Form::Circle && shape.filled;
        // What is held or insulates does so however thin it is.
        const bool thicknessMatters = shape.ink.kind == ShapeInk::Kind::Material || shape.ink.heats() ||
                                      (shape.ink.kind == ShapeInk::Kind::Erase && shape.width > 0);
        if (disc ? shape.ink.kind != ShapeInk::Kind::Fixed : !shape.filled && thicknessMatters)
            layers.push_back({Layer::Across::Any, 0, disc ? 2 * shape.radius : shape.width,
                              "The shape " + quotedShape(settings, index)});
        // The ring between two circles about one centre.
        for (int under = 0; disc && under < index; ++under)
            if (const DrawnShape& other = settings.shapes[under]; other.form == shape.form && other.filled &&
                                                                  other.points == shape.points &&
                                                                  other.radius > shape.radius)
                layers.push_back({Layer::Across::Any, shape.radius, other.radius,
                                  QString("The layer between %1 and %2")
                                      .arg(quotedShape(settings, under), quotedShape(settings, index))});
    }
    return layers;
}

bool rectanglesLieOnLines(const std::vector<DrawnShape>& shapes, const PlateGrid& grid) {
    const auto onLines = [&](QPointF corner) {
        const QPointF place = grid.inSpacings(corner);
        return !grid.domain().contains(corner) || (place - place.toPoint()).manhattanLength() < 1e-6;
    };
    return std::ranges::all_of(shapes, [&](const DrawnShape& shape) {
        return shape.form != DrawnShape::Form::Rectangle || std::ranges::all_of(shape.points, onLines);
    });
}

/// The least size, from the present one on, on which all layers are right; or one up to twice that, if it
/// makes all rectangles exact. 0 if it would be very large.
int fittingSize(PlateSettings settings, const std::vector<Layer>& layers) {
    constexpr double mostPoints = 5e6;
    constexpr int mostColumns = 20'001;
    settings.sizeNamesRows = false;
    int least = 0;
    for (int size = settings.size.x; size <= (least > 0 ? 2 * least : mostColumns); ++size) {
        settings.size = {size, size};
        const PlateGrid grid = gridOf(settings);
        if (grid.points() > mostPoints)
            break;
        if (std::ranges::any_of(layers,
                                [&](const Layer& layer) { return layer.fault(grid) >= tolerableShare / 20; }))
            continue;
        if (rectanglesLieOnLines(settings.shapes, grid))
            return size;
        least = least > 0 ? least : size;
    }
    return least;
}

} // namespace

std::optional<Warning> unresolvedLayer(const PlateSettings& settings) {
    const PlateGrid grid = gridOf(settings);
    const std::vector<Layer> layers = layersOf(settings);
    const auto worst =
        std::ranges::max_element(layers, {}, [&](const Layer& layer) { return layer.fault(grid); });
    if (worst == layers.end() || worst->fault(grid) <= tolerableShare)
        return std::nullopt;

    const auto length = [&](double metres) {
        return unitsOf(settings).length.isEmpty() ? roundedText(metres) : roundedText(1000 * metres) + " mm";
    };
    Warning warning{"unresolved-length", worst->name};
    if (worst->thickness() == 0) {
        warning.text +=
            " has no width, and takes that of a cell, so the answer changes with the size. Give it a width.";
        return warning;
    }
    if (worst->across != Layer::Across::Any)
        warning.text += QString(", from %1 = %2 to %3,")
                            .arg(worst->across == Layer::Across::X ? "x" : "y")
                            .arg(worst->from)
                            .arg(worst->to);
    warning.text += QString(" is %1 thick").arg(length(worst->thickness()));
    warning.text +=
        worst->thinnerThanCell(grid)
            ? QString(", which is thinner than a cell of %1.").arg(length(worst->spacing(grid)))
            : QString(", but %1 on this grid, whose lines miss its sides.").arg(length(worst->meshed(grid)));
    // Without an extent, another size would give the plate another shape.
    const int size = settings.extent || grid.nx == grid.ny ? fittingSize(settings, layers) : 0;
    warning.text += size > 0 ? QString(" Use --size %1.").arg(size) : QString(" Use a larger size.");
    if (size > 0) {
        warning.offer = QString("Use size %1").arg(size);
        warning.changes = QString("size=%1").arg(size);
    }
    return warning;
}

} // namespace warpfield
