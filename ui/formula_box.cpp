#include "ui/formula_box.h"

namespace warpfield {

// A run that a change restarts would start again at every pause in the typing, so it waits for Enter.
FormulaBox::FormulaBox(const Parameter& parameter, QLabel* fault)
    : CheckedBox(
          [this](const QString& text) {
              Settings trial = settings_;
              parameter_.value.parse(trial, text);
          },
          parameter.effect < Effect::Restart ? Sends::AfterPause : Sends::OnEnter, fault),
      parameter_(parameter) {
    setAccessibleName(parameter.label);
    setHelp(parameter.help);
}

void FormulaBox::showSettings(const Settings& settings) {
    const bool otherScene = settings_.scene != settings.scene;
    settings_ = settings;
    if (otherScene)
        reset(parameter_.value.format(settings));
    else
        follow(parameter_.value.format(settings));
}

} // namespace warpfield
