#include "engine/core/plane_points.h"

#include "engine/core/text.h"

#include <QLocale>
#include <QRegularExpression>

namespace warpfield {

QStringList wordsOfGeometry(QString text) {
    static const QRegularExpression padded(R"(\s*([,=])\s*)");
    static const QRegularExpression gap(R"([\s;()]+)");
    return text.replace(padded, "\\1").toLower().split(gap, Qt::SkipEmptyParts);
}

QPointF parsePlanePoint(const QString& word) {
    const QStringList numbers = word.split(',');
    if (numbers.size() != 2)
        refuse(QString("\"%1\" is not a point; write it with decimal points, as in 0.5,0.25").arg(word));
    return {parseNumber(numbers[0], -farthest, farthest), parseNumber(numbers[1], -farthest, farthest)};
}

std::vector<QPointF> parsePlanePoints(const QString& text) {
    std::vector<QPointF> points;
    for (const QString& word : wordsOfGeometry(text))
        if (word != "none")
            points.push_back(parsePlanePoint(word));
    return points;
}

QString lengthText(double length) {
    const bool small = std::abs(length) >= 1e-6 && std::abs(length) < 1e-3;
    return small ? QString::number(length, 'f', QLocale::FloatingPointShortest) : exactText(length);
}

QString planePointsText(const std::vector<QPointF>& points, const QString& separator) {
    QStringList parts;
    for (const QPointF point : points)
        parts << lengthText(point.x()) + ',' + lengthText(point.y());
    return parts.empty() ? "none" : parts.join(separator);
}

} // namespace warpfield
