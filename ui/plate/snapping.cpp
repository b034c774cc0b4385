#include "ui/plate/snapping.h"

#include "ui/field_view.h"

namespace warpfield {

Snapping::Snapping(SettingsModel& model, const FieldView& view, QObject* parent)
    : QAction("Snap", parent), model_(model), view_(view) {
    setObjectName("Snap");
    setCheckable(true);
    setShortcut(QKeySequence("Alt+9"));
    setToolTip("Snap to round places, mesh lines, edges and other shapes (Alt+9). Ctrl suspends it.");
    const auto follow = [this](const Settings& settings) {
        const bool hasExtent = offers(settings, "shapes") && settings.as<PlateSettings>().extent;
        if (std::exchange(hadExtent_, hasExtent) != hasExtent)
            setChecked(hasExtent);
    };
    follow(model.settings());
    connect(&model, &SettingsModel::changed, this, follow);
}

Snapper Snapping::snapper(Qt::KeyboardModifiers keys, std::optional<std::size_t> moving) const {
    const QSizeF pixel(view_.region().width() / view_.map().width(),
                       view_.region().height() / view_.map().height());
    return appliesWith(keys) ? Snapper::onPlate(model_.settings().as<PlateSettings>(), pixel, moving)
                             : Snapper::toPixels(pixel);
}

} // namespace warpfield
