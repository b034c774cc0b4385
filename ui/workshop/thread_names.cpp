#include "ui/workshop/thread_names.h"

namespace warpfield {

QString placeText(simt::Dim3 place, simt::Dim3 sides) {
    if (sides.z > 1)
        return QString("(%1, %2, %3)").arg(place.x).arg(place.y).arg(place.z);
    return sides.y > 1 ? QString("(%1, %2)").arg(place.x).arg(place.y) : QString::number(place.x);
}

QString elementText(const std::string& array, std::int64_t element, const std::vector<int>& sides) {
    QString indices;
    for (auto axis = std::ssize(sides) - 1; axis > 0; --axis) {
        indices.prepend(QString("[%1]").arg(element % sides[axis]));
        element /= sides[axis];
    }
    return QString("%1[%2]%3").arg(QString::fromStdString(array), QString::number(element), indices);
}

} // namespace warpfield
