#include "ui/plate/shape_selection.h"

namespace warpfield {

ShapeSelection::ShapeSelection(SettingsModel& model, QObject* parent) : QObject(parent), model_(model) {
    connect(&model, &SettingsModel::opened, this, [this] { select(std::nullopt); });
    connect(&model, &SettingsModel::changed, this, &ShapeSelection::followSettings);
}

const std::vector<DrawnShape>& ShapeSelection::shapes() const {
    static const std::vector<DrawnShape> none;
    return offers(model_.settings(), "shapes") ? model_.settings().as<PlateSettings>().shapes : none;
}

void ShapeSelection::select(std::optional<std::size_t> index) {
    count_ = shapes().size();
    index_ = index && *index < count_ ? index : std::nullopt;
    if (index_)
        shape_ = shapes()[*index_];
    emit switched();
    emit changed();
}

void ShapeSelection::followSettings() {
    const std::vector<DrawnShape>& all = shapes();
    const bool sameCount = std::exchange(count_, all.size()) == all.size();
    if (index_ && (*index_ >= all.size() || all[*index_] != shape_)) {
        if (const auto found = std::ranges::find(all, shape_); found != all.end())
            index_ = found - all.begin();
        else if (sameCount)
            shape_ = all[*index_];
        else
            return select(std::nullopt);
    }
    emit changed();
}

void ShapeSelection::post(const QString& stepName, std::vector<DrawnShape> shapes) {
    Settings settings = model_.settings();
    settings.as<PlateSettings>().shapes = std::move(shapes);
    moveToGeneralDefaults(settings);
    model_.change(stepName, settings);
    emit model_.authored();
}

void ShapeSelection::replace(const QString& stepName, const DrawnShape& shape) {
    if (!index_ || shape == shape_)
        return;
    std::vector<DrawnShape> all = shapes();
    all[*index_] = shape_ = shape;
    post(stepName, std::move(all));
}

void ShapeSelection::reorder(std::ptrdiff_t place) {
    if (!index_)
        return;
    std::vector<DrawnShape> all = shapes();
    place = std::clamp<std::ptrdiff_t>(place, 0, std::ssize(all) - 1);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(*index_));
    all.insert(all.begin() + place, shape_);
    index_ = place;
    model_.endStep();
    post("order of shapes", std::move(all));
    model_.endStep();
}

void ShapeSelection::remove() {
    if (!index_)
        return;
    std::vector<DrawnShape> all = shapes();
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(*index_));
    select(std::nullopt);
    model_.endStep();
    post("deletion", std::move(all));
    model_.endStep();
}

} // namespace warpfield
