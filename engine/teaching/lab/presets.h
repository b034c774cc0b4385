// The studies that the lab has buttons for, and the values that it offers for one's own study or race.
#pragma once

#include "engine/teaching/lab/study.h"

#include <array>

namespace warpfield {

/// The plain plate at 4096² with the `simple` kernel, as one graph.
Settings memoryBoundPlate();

/// Times the scene as it stands, with each block shape that makes a difference to it.
Study blockStudy(const Settings& settings);

/// Times the plain plate with the `simple` kernel at many sizes, in each launch mode that the device has.
/// It takes the device from `settings`, and the block and the arithmetic too if they are a plate's.
Study sizeStudy(const Settings& settings);

/// The same sizes with each kernel, in graphs.
Study kernelStudy(const Settings& settings);

/// Solves a plate on finer and finer meshes, as far as double precision goes, to find the order of its error.
Study orderStudy(const Settings& settings);

/// The options of a choice that these settings and this machine allow.
QStringList openOptions(const Settings& settings, const QString& key);

/// A few values of a setting to start a study from: its options, or the stops of its slider up to the present
/// one.
QStringList usualValues(const Settings& settings, const QString& key);

/// Two values to race: the present one and another, unless that would change more than this one setting.
std::array<QString, 2> usualRace(const Settings& settings, const QString& key);

} // namespace warpfield
