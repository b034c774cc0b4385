// What the whole launch did, beside what the solution did.
#pragma once

#include "ui/workshop/inspector_page.h"

namespace warpfield {

class TextPage;

class CountersPage final : public InspectorPage {
public:
    CountersPage();

    void showVerdict(const SharedVerdict& verdict) override;

private:
    TextPage* text_;
};

} // namespace warpfield
