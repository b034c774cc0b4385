// Does the runs of a study, and turns each into named cells.
#pragma once

#include "engine/run/session.h"
#include "engine/teaching/lab/study.h"

#include <map>

namespace warpfield {

class RowMaker {
public:
    explicit RowMaker(const Study& study) : study_(study) {}

    struct Row {
        Quantities cells;
        Quantities appended; ///< The results' groups, and then the units of a run that has them.
        std::vector<Warning> warnings;
    };
    Row run(Settings settings, const Progress& progress);

private:
    void prepare(const Settings& settings, const Progress& progress);
    void work(const Progress& progress);
    [[nodiscard]] bool varies(const char* key) const;
    /// Measured once for each size.
    double knownCeiling();

    const Study& study_;
    std::unique_ptr<Session> session_;
    std::map<QString, double> ceilings_;
};

} // namespace warpfield
