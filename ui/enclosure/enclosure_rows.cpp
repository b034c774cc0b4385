#include "ui/enclosure/enclosure_rows.h"

#include "ui/enclosure/view_chooser.h"

namespace warpfield {

RowPresentation enclosureRowPresentation(SettingsModel& model) {
    const auto makeControl = [&model](const Settings& settings, const Parameter& row) -> RowControl* {
        if (settings.own.type() != typeid(RaySettings))
            return nullptr;
        return row.key == "view" ? new ViewChooser(model) : nullptr;
    };
    return {.makeControl = makeControl,
            .isEssential = [](const Settings&, const Parameter&) { return false; }};
}

} // namespace warpfield
