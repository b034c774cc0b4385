#pragma once

#include <QString>

namespace warpfield {

/// Refuses a file that cannot be read, or is larger than 512 MiB.
QString readTextFile(const QString& path);

} // namespace warpfield
