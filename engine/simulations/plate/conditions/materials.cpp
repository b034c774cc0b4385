#include "engine/simulations/plate/conditions/materials.h"

#include "engine/core/text.h"

#include <array>

namespace warpfield {
namespace {

// The design values of EN 12524, except that brick, mineral wool and polystyrene foam are ASHRAE's.
constexpr std::array materialTable{
    Material{"copper", 380, 8900, 380},
    Material{"aluminium", 160, 2800, 880},
    Material{"brass", 120, 8400, 380},
    Material{"steel", 50, 7800, 450},
    Material{"cast-iron", 50, 7500, 450},
    Material{"lead", 35, 11300, 130},
    Material{"stainless-steel", 17, 7900, 460},
    Material{"granite", 2.8, 2600, 1000},
    Material{"ice", 2.2, 900, 2000},
    Material{"concrete", 2, 2400, 1000},
    Material{"sand", 2, 1950, 1045},
    Material{"clay", 1.5, 1500, 2085},
    Material{"glass", 1, 2500, 750},
    Material{"brick", 0.895, 1920, 800},
    Material{"water", 0.6, 1000, 4190},
    Material{"plasterboard", 0.25, 900, 1000},
    Material{"epoxy", 0.2, 1200, 1400},
    Material{"pvc", 0.17, 1390, 900},
    Material{"rubber", 0.13, 910, 1100},
    Material{"wood", 0.13, 500, 1600},
    Material{"mineral-wool", 0.04, 32, 840},
    Material{"polystyrene-foam", 0.0355, 20, 1470},
    Material{"air", 0.025, 1.23, 1008},
};

} // namespace

std::span<const Material> materials() {
    return materialTable;
}

QStringList materialNames() {
    QStringList names;
    for (const Material& material : materialTable)
        names << material.name;
    return names;
}

const Material& findMaterial(const QString& name) {
    const QString wanted =
        name.simplified().toLower().replace(' ', '-').replace('_', '-').replace("aluminum", "aluminium");
    const QStringList names = materialNames();
    if (!names.contains(wanted))
        refuse(QString("there is no material \"%1\"; the nearest is \"%2\", and the table has %3")
                   .arg(name.left(80), nearestWord(wanted.left(80), names), names.join(", ")));
    return materialTable.at(names.indexOf(wanted));
}

} // namespace warpfield
