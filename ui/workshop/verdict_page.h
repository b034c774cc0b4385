// The whole verdict in words: the compiler's messages, the sizes, the limits, the GPU's times and printf.
#pragma once

#include "ui/workshop/inspector_page.h"

namespace warpfield {

class TextPage;

class VerdictPage final : public InspectorPage {
    Q_OBJECT

public:
    VerdictPage();

    void showVerdict(const SharedVerdict& verdict) override;

signals:
    void lineRequested(int line);
    /// Each names an index into KernelVerdict::sizes.
    void faultRequested(int size);
    void wrongValuesRequested(int size);

private:
    TextPage* text_;
};

} // namespace warpfield
