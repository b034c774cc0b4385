// The findings of rays as tables: of quantities for files and scripts, and of text for people.
#pragma once

#include "engine/core/frame.h"
#include "engine/core/results.h"
#include "engine/simulations/enclosure/peaks.h"

namespace warpfield {

Quantity uncertainQuantity(const QString& name, const Uncertain& number, const QString& unit);
Quantities pointQuantities(const PointFinding& found);
ResultTable wallTable(const std::vector<WallFinding>& walls, const std::vector<WallPeak>& peaks);
ResultTable profileTable(const std::vector<ProfileFinding>& points);
/// Lines of sight go on through mirrors, which so have no row and no column.
ResultTable viewFactorMatrix(const std::vector<WallFinding>& walls,
                             const std::vector<std::vector<Uncertain>>& factors);

/// "25,291 ± 12 W/m²".
QString quantityText(const Quantity& quantity);
/// The peaks and the temperatures in a table of walls.
Table shownPeaks(const ResultTable& walls);
Table shownProfile(const ResultTable& profile);
/// In columns, for a terminal.
QString alignedText(const Table& table);

} // namespace warpfield
