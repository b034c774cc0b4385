#include "ui/plate/summaries.h"

#include "ui/plate/shape_geometry.h"

namespace warpfield {
namespace {

QString shortLength(double length) {
    return QString::number(length, 'g', 6);
}

QString materialSummary(const ShapeInk& ink, const PlateUnits& units) {
    QStringList parts;
    if (!ink.material.isEmpty())
        parts << ink.material;
    if (!ink.conductivity.isEmpty())
        parts << "k = " + valueWithUnit(ink.conductivity, units.conductivity);
    if (ink.heats())
        parts << "source of " + valueWithUnit(ink.value, units.source);
    return parts.join(", ");
}

} // namespace

QString convectionUnit(const PlateUnits& units) {
    return units.flux.isEmpty() ? QString() : "W/(m²·K)";
}

QStringList surroundingsSummary(const Surroundings& surroundings, const PlateUnits& units) {
    const auto& [flux, convection, emissivity, ambient, radiant] = surroundings;
    QStringList lines;
    if (!flux.isEmpty())
        lines << valueWithUnit(flux, units.flux) + " flows in";
    if (!convection.isEmpty())
        lines << "h = " + valueWithUnit(convection, convectionUnit(units)) + " to " +
                     valueWithUnit(ambient, units.temperature);
    if (!emissivity.isEmpty())
        lines << "ε = " + emissivity + ", radiating to " +
                     valueWithUnit(radiant.isEmpty() ? ambient : radiant, units.temperature);
    return lines;
}

QString inkSummary(const ShapeInk& ink, const PlateUnits& units) {
    switch (ink.kind) {
    case ShapeInk::Kind::Erase: return "eraser";
    case ShapeInk::Kind::Insulator: return "insulator";
    case ShapeInk::Kind::Fixed: return "fixed at " + valueWithUnit(ink.value, units.temperature);
    case ShapeInk::Kind::Source: return "source of " + valueWithUnit(ink.value, units.source);
    case ShapeInk::Kind::Material: return materialSummary(ink, units);
    case ShapeInk::Kind::Fluid: return "fluid, " + surroundingsSummary(ink.fluid, units).join(", ");
    }
    return {};
}

QString pointSummary(QPointF point, const PlateUnits& units) {
    return valueWithUnit(shortLength(point.x()) + ", " + shortLength(point.y()), units.length);
}

QString placeSummary(const DrawnShape& shape, const PlateUnits& units) {
    const auto inUnit = [&](const QString& text) { return valueWithUnit(text, units.length); };
    if (shape.form == DrawnShape::Form::Circle)
        return "centre " + pointSummary(shape.points.front(), units) + "\nradius " +
               inUnit(shortLength(shape.radius));
    if (shape.form == DrawnShape::Form::Line)
        return pointSummary(shape.points.front(), units) + " to " + pointSummary(shape.points.back(), units) +
               "\nlength " + inUnit(shortLength(QLineF(shape.points.front(), shape.points.back()).length()));
    const Region bounds = boundsOf(shape);
    return QString("%1 %2 to %3, y %4 to %5\n%6")
        .arg(units.across, shortLength(bounds.left), shortLength(bounds.right), shortLength(bounds.bottom),
             shortLength(bounds.top),
             inUnit(shortLength(bounds.width()) + " × " + shortLength(bounds.height())));
}

} // namespace warpfield
