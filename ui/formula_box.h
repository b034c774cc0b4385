// The box for a setting that is text, which the setting's own row checks.
#pragma once

#include "engine/core/parameters.h"
#include "ui/checked_box.h"

namespace warpfield {

class FormulaBox final : public CheckedBox {
public:
    /// `fault` is shown while there is one.
    FormulaBox(const Parameter& parameter, QLabel* fault);

    /// Leaves alone what is still being typed, unless the scene is another.
    void showSettings(const Settings& settings);

private:
    const Parameter& parameter_;
    Settings settings_;
};

} // namespace warpfield
