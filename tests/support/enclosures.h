// What the tests of real enclosures share.
#pragma once

#include "kernels/rays/enclosure.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace warpfield::test {

constexpr double powerAt1000K = rays::stefanBoltzmann * 1e12;

/// Four mirrors turn the cube into a slab between `bottom` and `top`.
inline const QString slab = " mirror=left;right;front;back emissivity=1 ";

/// The scene `cube` with changes, among which quotes protect spaces.
inline Settings cubeWith(const QString& changes, Processor processor = Processor::Cpu) {
    Settings settings = scene("cube", QString("device=") + nameOf(processor));
    for (const QString& change : QProcess::splitCommand(changes))
        setValue(settings, change.section('=', 0, 0), change.section('=', 1));
    return settings;
}

struct Figure {
    double value = 0;
    double error = 0;
};

/// The number at a path such as "walls.top.flux" or "probes.0.temperature", with its error.
inline Figure figureAt(const QJsonObject& results, const QString& path) {
    QStringList steps = path.split('.');
    const QString key = steps.takeLast();
    QJsonValue at = results;
    for (const QString& step : steps) {
        if (!at.isArray()) {
            at = at[step];
            continue;
        }
        const QJsonArray rows = at.toArray();
        const auto named =
            std::ranges::find_if(rows, [&](const QJsonValue& row) { return row["name"] == step; });
        at = named != rows.end() ? *named : rows.at(step.front().isDigit() ? step.toInt() : -1);
    }
    return {at[key].toDouble(std::nan("")), at[key + "_error"].toDouble(0)};
}

/// What arrives at the top of a grey slab, 1 m thick, from its gas and from a black bottom: a plain double
/// loop over the directions and the layers.
inline double slabIrradiation(const std::function<double(double z)>& absorption,
                              const std::function<double(double z)>& power, double bottomPower) {
    constexpr int directions = 400;
    constexpr int layers = 4000;
    double sum = 0;
    for (int direction = 0; direction < directions; ++direction) {
        const double cosine = (direction + 0.5) / directions;
        double seen = bottomPower;
        for (int layer = 0; layer < layers; ++layer) {
            const double z = (layer + 0.5) / layers;
            seen = std::lerp(power(z), seen, std::exp(-absorption(z) / layers / cosine));
        }
        sum += 2 * cosine * seen / directions;
    }
    return sum;
}

} // namespace warpfield::test

/// Within four standard errors, and an allowance for the reference's own digits or for the mesh.
#define VERIFY_FIGURE(figure, expected, allowance)                                                           \
    VERIFY_NEAR((figure).value, expected, 4 * (figure).error + (allowance))
