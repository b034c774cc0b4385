// A run from its start, as an animated GIF or as numbered PNG files.
#pragma once

#include "ui/export/exports.h"

namespace warpfield {

inline const QStringList clipFormats{"gif", "png"};

/// Resets the session and runs it for `steps`. For `path` a.png it writes a-0001.png, a-0002.png and so on.
void writeClip(Session& session, qint64 steps, const QString& path, const ExportOptions& options,
               const Progress& progress);

} // namespace warpfield
