// Datasets, histories and quantities as CSV.
#pragma once

#include "engine/core/dataset.h"
#include "engine/core/history.h"
#include "engine/formats/csv_writer.h"

namespace warpfield {

/// A plane grid with one array becomes a matrix that reads like its picture, top row first. Any other grid
/// has one row for each point, and a mesh one for each node. If the cells are preferred, each of them that
/// has an area or a volume gets a row instead.
void writeCsv(const Dataset& dataset, CsvWriter& csv);
void writeCsv(const Listing& listing, CsvWriter& csv);
void writeCsv(const History& history, CsvWriter& csv);
/// One row for each, with its name, value and unit.
void writeCsv(const Quantities& quantities, CsvWriter& csv);

} // namespace warpfield
