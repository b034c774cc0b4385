#include "ui/enclosure/view_chooser.h"

#include "ui/settings_model.h"
#include "ui/widgets.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace warpfield {
namespace {

/// In the order of RayView. Only the 3D view has the last.
const QStringList sliceEntries{"incident G", "source div q", "error of G", "temperature", "no slice"};

} // namespace

ViewChooser::ViewChooser(SettingsModel& model)
    : model_(model), flat_(makeButton("2D", "Show a flat slice through the gas")),
      space_(makeButton("3D", "Show the walls, a slice and the paths of rays in space")),
      quantity_(new QComboBox) {
    quantity_->setAccessibleName("Quantity on the slice");
    quantity_->setToolTip("What the slice shows");
    quantity_->addItems(sliceEntries);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QPushButton* button : {flat_, space_}) {
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setMinimumWidth(36);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, button] { choose(button == space_, quantity_->currentIndex()); });
    }
    row->addSpacing(6);
    row->addWidget(quantity_);
    connect(quantity_, &QComboBox::activated, this,
            [this](int entry) { choose(space_->isChecked(), entry); });
}

void ViewChooser::showSettings(const Settings& settings) {
    const auto& own = settings.as<RaySettings>();
    const bool inSpace = own.view == RayView::Walls;
    (inSpace ? space_ : flat_)->setChecked(true);
    setChoices(*quantity_, sliceEntries.first(sliceEntries.size() - (inSpace ? 0 : 1)));
    quantity_->setCurrentIndex(static_cast<int>(inSpace ? own.cut.value_or(RayView::Walls) : own.view));
}

void ViewChooser::choose(bool inSpace, int entry) {
    const auto quantity = static_cast<RayView>(entry);
    const std::optional<RayView> cut = quantity == RayView::Walls ? std::nullopt : std::optional(quantity);
    Settings settings = model_.settings();
    auto& own = settings.as<RaySettings>();
    own.view = inSpace ? RayView::Walls : cut.value_or(RayView::Incident);
    if (inSpace)
        own.cut = cut;
    model_.replace(settings);
}

} // namespace warpfield
