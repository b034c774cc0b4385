// A refinement as people and scripts read it.
#pragma once

#include "engine/formats/csv_writer.h"
#include "engine/run/refinement.h"

#include <QJsonObject>

namespace warpfield {

/// Its title names both meshes. It leaves out what carries no heat, such as an insulated edge.
Table tableOf(const Refinement& refinement);
/// Says which answer moved most, and what the shares are shares of.
QString summaryOf(const Refinement& refinement);

/// The table and the summary, for a terminal.
QString toText(const Refinement& refinement);
QJsonObject toJson(const Refinement& refinement);
void writeCsv(const Refinement& refinement, CsvWriter& csv);

} // namespace warpfield
