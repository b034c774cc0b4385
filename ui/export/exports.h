// Writes results to files, for the window and the command line alike.
#pragma once

#include "engine/run/data_files.h"

#include <QSize>

namespace warpfield {

struct ExportOptions {
    CsvStyle csv = CsvStyle::Comma;
    QSize pixels;    ///< Of pictures. A side that is not positive is left to the picture.
    int frames = 60; ///< Of a clip.
};

/// "1600" or "1600x900".
QSize parsePictureSize(const QString& text);

/// The data formats of that kind of simulation, and those of pictures.
QStringList exportFormats(const Settings& settings);

// Each of these commits the file, whose extension says whether it gets numbers or a picture.
void exportField(const Run& run, OutputFile& file, const ExportOptions& options);
void exportBareField(const Run& run, OutputFile& file, const ExportOptions& options);
/// With the scene's own probes.
void exportAnswers(const Run& run, OutputFile& file, const ExportOptions& options);
/// As a picture only on the main thread.
void exportHistory(const Run& run, OutputFile& file, const ExportOptions& options);

} // namespace warpfield
