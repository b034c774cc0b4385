// From settings to the plate that a solver is given.
#pragma once

#include "engine/core/colour_bar.h"
#include "engine/simulations/plate/settings.h"
#include "kernels/progress.h"
#include "kernels/relax/plate.h"

namespace warpfield {

/// Of the values at which points are held.
Range heldRange(const relax::Plate& plate);

/// With no source, and nothing drawn.
bool isBarePlate(const PlateSettings& settings);

/// A bare plate with the laplace scene's edges.
bool isTextbookPlate(const PlateSettings& settings);

/// The user's, or else the closed form if the plate is the textbook's. Empty if there is neither.
QString exactFormula(const PlateSettings& settings);

/// Refuses a formula that fails at some point, and a plate that is too large for the processor.
/// An exact solution that does not fit the edges is left out.
relax::Plate makePlate(const Settings& settings, Processor processor, const Progress& progress = {});

} // namespace warpfield
