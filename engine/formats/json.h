// Results as JSON. It has no NaN, so what is not known is null.
#pragma once

#include "engine/core/results.h"

#include <QJsonArray>
#include <QJsonObject>

namespace warpfield {

/// Each error has a key of its own, which ends in "_error".
QJsonObject toJson(const Quantities& quantities);
QJsonObject toJson(const Results& results);
QJsonArray toJson(const std::vector<Warning>& warnings);

/// The numbers, truths and words of an object.
Quantities quantitiesFromJson(const QJsonObject& object);

} // namespace warpfield
