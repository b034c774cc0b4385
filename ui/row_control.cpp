#include "ui/row_control.h"

namespace warpfield {

RowControl::RowControl() = default;

RowPresentation together(const RowPresentation& one, const RowPresentation& other) {
    return {.makeControl =
                [=](const Settings& settings, const Parameter& row) {
                    RowControl* control = one.makeControl(settings, row);
                    return control != nullptr ? control : other.makeControl(settings, row);
                },
            .isEssential =
                [=](const Settings& settings, const Parameter& row) {
                    return one.isEssential(settings, row) || other.isEssential(settings, row);
                }};
}

} // namespace warpfield
