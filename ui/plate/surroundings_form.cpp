#include "ui/plate/surroundings_form.h"

#include "engine/core/text.h"
#include "ui/plate/summaries.h"
#include "ui/plate/value_checks.h"

#include <QLabel>

namespace warpfield {
namespace {

Surroundings withoutIdleTemperatures(Surroundings typed) {
    if (typed.emissivity.isEmpty())
        typed.radiant.clear();
    if (typed.convection.isEmpty() && !typed.radiant.isEmpty())
        typed.ambient = typed.radiant;
    if (typed.radiant == typed.ambient)
        typed.radiant.clear();
    if (typed.convection.isEmpty() && typed.emissivity.isEmpty())
        typed.ambient.clear();
    return typed;
}

} // namespace

QString roomTemperature(TemperatureUnit unit) {
    return unit == TemperatureUnit::Celsius ? "20" : unit == TemperatureUnit::Kelvin ? "293.15" : "0";
}

SurroundingsForm::SurroundingsForm(const Style& style, Check check)
    : BoxForm(style), check_(std::move(check)) {
    const auto temperature = [this](const QString& text) { checkTemperature(text, unit_); };
    convection_ = addPart(&Surroundings::convection, "Convection",
                          "The heat transfer coefficient h: about 10 W/(m²·K) in still air, and 1000 in "
                          "flowing water.",
                          [](const QString& text) {
                              checkBetween(text, 0, largestPlateValue, "a coefficient cannot be negative");
                          });
    flux_ =
        addPart(&Surroundings::flux, "Flux",
                "The heat that flows into the solid, whatever its temperature. A negative flux flows out.",
                checkAnyValue);
    emissivity_ = addPart(&Surroundings::emissivity, "Emissivity", "Of the surface, from 0 to 1.",
                          [this](const QString& text) {
                              if (unit_ == TemperatureUnit::None)
                                  refuse("radiation needs a unit of temperature, so choose C or K first");
                              checkBetween(text, 0, 1, "an emissivity lies between 0 and 1");
                          });
    ambient_ = addPart(&Surroundings::ambient, "Ambient",
                       "The temperature of the fluid, and of what the surface radiates to.", temperature);
    radiant_ = addPart(&Surroundings::radiant, "Radiates to",
                       "The temperature of what the surface radiates to, if it is not the ambient one.",
                       temperature);
    radiant_.box->setPlaceholderText("ambient");
    setExchange(isVertical() ? Exchange::Combined : Exchange::Convection);
}

void SurroundingsForm::setExchange(Exchange exchange) {
    exchange_ = exchange;
    const bool combined = exchange == Exchange::Combined;
    convection_.setVisible(combined || exchange == Exchange::Convection);
    flux_.setVisible(combined || exchange == Exchange::Flux);
    emissivity_.setVisible(combined || exchange == Exchange::Radiation);
    ambient_.setVisible(exchange != Exchange::Flux);
    radiant_.setVisible(combined);
    for (const Entry& entry : {convection_, flux_, emissivity_})
        entry.box->setPlaceholderText(combined ? "none" : "");
}

BoxForm::Entry SurroundingsForm::addPart(Part part, const QString& label, const QString& help,
                                         const CheckedBox::Check& check) {
    const auto checkInContext = [this, part, check](const QString& text) {
        Surroundings trial = typed_;
        trial.*part = text.trimmed();
        if (!text.trimmed().isEmpty() || part == &Surroundings::ambient || exchange_ != Exchange::Combined)
            check(text);
        if (check_)
            check_(withoutIdleTemperatures(trial));
    };
    const Entry entry =
        addBox(label, help, checkInContext, [this, part](const QString& text) { typed_.*part = text; });
    boxes_.emplace_back(part, entry.box);
    return entry;
}

Surroundings SurroundingsForm::surroundings() const {
    return withoutIdleTemperatures(typed_);
}

void SurroundingsForm::showSurroundings(const Surroundings& surroundings, const PlateSettings& plate) {
    if (this->surroundings() != surroundings)
        typed_ = surroundings;
    const bool onlyOffered = surroundings.ambient.isEmpty() && typed_.ambient == roomTemperature(unit_);
    unit_ = plate.unit;
    if (typed_.ambient.isEmpty() || onlyOffered)
        typed_.ambient = roomTemperature(unit_);
    for (const auto& [part, box] : boxes_)
        box->follow(typed_.*part);

    const PlateUnits units = unitsOf(plate);
    convection_.unit->setText(convectionUnit(units));
    ambient_.unit->setText(units.temperature);
    flux_.unit->setText(units.flux);
    radiant_.unit->setText(units.temperature);
}

void SurroundingsForm::dropTyping() {
    for (const auto& [part, box] : boxes_)
        box->reset(typed_.*part);
}

void SurroundingsForm::focusFirstBox() {
    const Entry& first = exchange_ == Exchange::Flux        ? flux_
                         : exchange_ == Exchange::Radiation ? emissivity_
                                                            : convection_;
    first.box->setFocus();
    first.box->selectAll();
}

} // namespace warpfield
