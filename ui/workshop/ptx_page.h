// The PTX that the compiler made. A line of the source lights its instructions, and an instruction its line.
#pragma once

#include "ui/workshop/inspector_page.h"

class QLabel;

namespace warpfield {

class SourceView;

class PtxPage final : public InspectorPage {
public:
    PtxPage();

    void showVerdict(const SharedVerdict& verdict) override;
    void followLine(int line) override;

private:
    /// Returns the first line of the PTX that came from it, or 0.
    int light(int sourceLine);

    QLabel* summary_;
    SourceView* view_;
    QString ptx_;
    std::vector<int> sourceLines_; ///< For each line on show.
    int line_ = 0;
};

} // namespace warpfield
