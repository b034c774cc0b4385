#include "ui/workshop/launch_bar.h"

#include "ui/theme.h"
#include "ui/widgets.h"
#include "ui/workshop/kernel_scene.h"

#include <QBoxLayout>
#include <QEvent>

namespace warpfield {

LaunchBar::LaunchBar(SettingsModel& model, QWidget& controls, QWidget& results)
    : model_(model), controls_(controls), results_(results),
      showControls_(makeButton("All settings", "Show or hide the panel of settings")),
      showPicture_(makeButton("Heatmap", "Hide the heatmap to give its room to the tabs, or show it")),
      showResults_(makeButton("Results", "Show or hide the panel of results and speeds")) {
    setObjectName("launch bar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 10, 4);
    row->addWidget(showControls_);
    row->addStretch();
    row->addWidget(showPicture_);
    row->addWidget(showResults_);
    showPicture_->setCheckable(true);
    showPicture_->setChecked(true);
    for (const auto& [button, panel] :
         {std::pair(showControls_, &controls), std::pair(showResults_, &results)}) {
        button->setCheckable(true);
        button->setChecked(!panel->isHidden());
        panel->installEventFilter(this);
        connect(button, &QPushButton::clicked, this, [this, side = panel](bool on) { request(*side, on); });
    }
    rebuild();
    connect(&model, &SettingsModel::kindChanged, this, &LaunchBar::rebuild);
}

void LaunchBar::rebuild() {
    parameters_.clear();
    delete editors_;
    editors_ = new QWidget;
    auto* row = new QHBoxLayout(editors_);
    row->setContentsMargins(12, 0, 0, 0);
    row->setSpacing(18);
    if (kernelOf(model_.settings()) != nullptr)
        for (const char* key : {"size", "block", "launch"})
            row->addWidget(parameters_.emplace_back(
                model_.makeEditor(parameter(model_.settings(), key), ParameterEditor::Form::Bar)));
    static_cast<QBoxLayout*>(layout())->insertWidget(1, editors_);
    editors_->setVisible(controls_.isHidden());
    fitEditors();
}

void LaunchBar::fitEditors() {
    constexpr int roomForSliders = 1050;
    for (ParameterEditor* editor : parameters_)
        editor->setSliderVisible(width() >= roomForSliders * strokeScale(*this));
}

void LaunchBar::resizeEvent(QResizeEvent* /*event*/) {
    fitEditors();
}

/// Others show and hide the panels too, such as the keys of a presentation.
bool LaunchBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        showControls_->setChecked(!controls_.isHidden());
        showResults_->setChecked(!results_.isHidden());
        editors_->setVisible(controls_.isHidden());
    }
    return false;
}

void LaunchBar::request(QWidget& panel, bool wanted) {
    wishes_[&panel] = wanted;
    lastRequested_ = &panel;
    arrange(room_);
}

void LaunchBar::reveal(const QWidget& widget) {
    for (QWidget* panel : {&controls_, &results_})
        if (panel->isAncestorOf(&widget))
            request(*panel, true);
}

void LaunchBar::arrange(int pixels) {
    constexpr int comfortable = 1250;
    constexpr int usable = 850;
    if (pixels < std::exchange(room_, pixels) && pixels - controls_.minimumWidth() < usable)
        wishes_.clear();
    const int spare = pixels - controls_.minimumWidth() - results_.minimumWidth();
    bool controls = wishes_.value(&controls_, pixels - controls_.minimumWidth() >= comfortable);
    const KernelSettings* kernel = kernelOf(model_.settings());
    const bool hasCurve = kernel != nullptr && kernel->iterations > 1;
    bool results = wishes_.value(&results_, hasCurve && spare >= comfortable);
    if (controls && results && spare < usable)
        (lastRequested_ == &results_ ? controls : results) = false;
    // Each must be gone before the other comes, or the window would grow to hold both.
    controls_.setVisible(controls && !controls_.isHidden());
    results_.setVisible(results);
    controls_.setVisible(controls);
}

} // namespace warpfield
