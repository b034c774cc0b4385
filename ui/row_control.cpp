#include "ui/row_control.h"

namespace warpfield {

RowControl::RowControl() = default;

RowPresentation together(const RowPresentation& one, const RowPresentation& other) {
    const auto makeControl = [=](const Settings& settings, const Parameter& row) {
        RowControl* control = one.makeControl(settings, row);
        return control != nullptr ? control : other.makeControl(settings, row);
    };
    const auto either = [&](auto RowPresentation::*question) {
        return [first = one.*question, second = other.*question](const Settings& settings,
                                                                 const Parameter& row) {
            return first(settings, row) || second(settings, row);
        };
    };
    return {makeControl, either(&RowPresentation::isEssential), either(&RowPresentation::isElsewhere)};
}

} // namespace warpfield
