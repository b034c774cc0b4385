// A run's numbers as files, each marked if the run is broken on purpose or partial.
#pragma once

#include "engine/formats/output_file.h"
#include "engine/run/run.h"

namespace warpfield {

// Each of these commits the file.
void writeFieldData(const Run& run, OutputFile& file);
void writeHistoryCsv(const Run& run, OutputFile& file);
/// One row a wall, with its view factors if the run found them.
void writeWallsCsv(const Run& run, OutputFile& file);
/// One row for each triangle of the walls.
void writeFacesCsv(const Run& run, OutputFile& file);
/// Whether the scene asks for results along a line.
bool hasProfile(const Settings& settings);
/// One row for each point of that line.
void writeProfileCsv(const Run& run, OutputFile& file);
/// One row for each of Results::answers(). `results` are the run's own, with the probes that are wanted.
void writeAnswersCsv(const Run& run, const Results& results, OutputFile& file);
/// The speed of this run, as a table of one row.
void writeTimingCsv(const Run& run, OutputFile& file);
/// Each under its own name, for a hand-in folder.
void writeAttachments(const Run& run, const QString& folder);

void writeTimings(std::span<const Timing> timings, CsvWriter& csv);

} // namespace warpfield
