// Puts the counters of one line of source into words: a few for the margin, and sentences for its tool tip.
#pragma once

#include "kernels/simt/findings.h"

#include <QString>

#include <vector>

namespace warpfield {

struct LineNote {
    QString brief;
    QString explanation;
    bool costly = false; ///< The line does more work than it needs to.
};

/// The one that matters most comes first.
std::vector<LineNote> notesOn(const simt::Counters& line);

/// "1 sector", "1,024 sectors".
QString counted(qint64 count, const QString& noun);

} // namespace warpfield
