// Points in a plane, as they are typed.
#pragma once

#include <QPointF>
#include <QStringList>

#include <vector>

namespace warpfield {

/// The limit of a coordinate or a length.
inline constexpr double farthest = 1e6;

/// In lower case. Spaces, semicolons and brackets part them, but not spaces around a comma or an equals sign.
QStringList wordsOfGeometry(QString text);

QPointF parsePlanePoint(const QString& word);
/// Takes "0.1,0.2 0.3,0.4", with spaces or semicolons between the points.
std::vector<QPointF> parsePlanePoints(const QString& text);
/// It reads back to the same bits, and has no exponent down to a micrometre: "0.0005", not "5e-04".
QString lengthText(double length);
QString planePointsText(const std::vector<QPointF>& points, const QString& separator);

} // namespace warpfield
