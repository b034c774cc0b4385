// Writes results to files, for the window and the command line alike.
#pragma once

#include "engine/output_file.h"
#include "engine/session.h"

namespace warpfield {

/// The data formats of that kind of simulation, and "png".
QStringList exportFormats(Kind kind);

/// Both commit the file.
void exportField(const Session& session, OutputFile& file);
void exportHistory(const Session& session, OutputFile& file);

} // namespace warpfield
