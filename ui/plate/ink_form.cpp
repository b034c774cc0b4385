#include "ui/plate/ink_form.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/drawing/ink_text.h"
#include "engine/simulations/plate/units.h"
#include "ui/plate/surroundings_form.h"
#include "ui/plate/value_checks.h"

#include <QComboBox>
#include <QLabel>

namespace warpfield {
namespace {

/// Passes a typed ink through the reader of scene files, which refuses it or spells it in the usual way.
ShapeInk checkedInk(const ShapeInk& typed) {
    using enum ShapeInk::Kind;
    if (typed.kind == Erase || typed.kind == Insulator)
        return typed;
    if (typed.kind == Fluid && typed.fluid.empty())
        refuse("a fluid must exchange heat in some way");
    if (typed.kind == Fluid)
        return inkOf(termsOf(typed.fluid));
    std::vector<Term> terms{{"material", typed.material},
                            {"conductivity", typed.conductivity},
                            {"capacity", typed.capacity},
                            {typed.kind == Fixed ? "fixed" : "source", typed.value}};
    std::erase_if(terms, [](const Term& term) { return term.formula.isEmpty(); });
    return inkOf(terms);
}

} // namespace

ShapeInk usualInk(ShapeInk::Kind kind, const PlateSettings& plate) {
    const bool hasUnits = !unitsOf(plate).length.isEmpty();
    const QString hot = plate.unit == TemperatureUnit::Celsius  ? "100"
                        : plate.unit == TemperatureUnit::Kelvin ? "373.15"
                                                                : "1";
    switch (kind) {
    case ShapeInk::Kind::Fixed: return {.kind = kind, .value = hot};
    case ShapeInk::Kind::Source: return {.kind = kind, .value = hasUnits ? "10000" : "100"};
    case ShapeInk::Kind::Material:
        return hasUnits ? ShapeInk{.kind = kind, .material = "copper"}
                        : ShapeInk{.kind = kind, .conductivity = "10"};
    case ShapeInk::Kind::Fluid:
        return {.kind = kind, .fluid = {.convection = "10", .ambient = roomTemperature(plate.unit)}};
    default: return {.kind = kind};
    }
}

InkForm::InkForm(const Style& style)
    : BoxForm(style), material_(new QComboBox),
      fluid_(new SurroundingsForm(style, [](const Surroundings& fluid) {
          checkedInk({.kind = ShapeInk::Kind::Fluid, .fluid = fluid});
      })) {
    material_->addItems(QStringList("custom") + materialNames());
    materialLabel_ = addMenu("Material", material_);
    connect(material_, &QComboBox::activated, this, &InkForm::chooseMaterial);

    conductivity_ =
        addPart(&ShapeInk::conductivity, isVertical() ? "Conductivity" : "k",
                "The thermal conductivity. A value here overrules the table's.", [this](const QString& text) {
                    if (!text.trimmed().isEmpty() || typed_.material.isEmpty())
                        checkPositive(text, "a conductivity");
                });
    capacity_ =
        addPart(&ShapeInk::capacity, isVertical() ? "Capacity" : "ρc",
                "Density times specific heat, which only a run in time uses.", [](const QString& text) {
                    if (!text.trimmed().isEmpty())
                        checkPositive(text, "a capacity");
                });
    value_ = addPart(&ShapeInk::value, "Value", "The fixed value, or the heat made in a unit of volume.",
                     [this](const QString& text) {
                         if (typed_.kind == ShapeInk::Kind::Fixed)
                             checkTemperature(text, unit_);
                         else if (typed_.kind == ShapeInk::Kind::Source || !text.trimmed().isEmpty())
                             checkAnyValue(text);
                     });
    addForm(fluid_);
}

BoxForm::Entry InkForm::addPart(QString ShapeInk::*part, const QString& label, const QString& help,
                                const CheckedBox::Check& check) {
    const auto checkInContext = [this, part, check](const QString& text) {
        check(text);
        ShapeInk trial = typed_;
        trial.*part = text.trimmed();
        checkedInk(trial);
    };
    return addBox(label, help, checkInContext, [this, part](const QString& text) { typed_.*part = text; });
}

/// A material of the table brings its own numbers, and "custom" starts from those of the last one.
void InkForm::chooseMaterial(int index) {
    if (index > 0) {
        typed_ = {
            .kind = ShapeInk::Kind::Material, .value = typed_.value, .material = material_->itemText(index)};
    } else if (!typed_.material.isEmpty()) {
        const Material& last = findMaterial(std::exchange(typed_.material, {}));
        if (typed_.conductivity.isEmpty())
            typed_.conductivity = exactText(last.conductivity);
        if (typed_.capacity.isEmpty())
            typed_.capacity = exactText(last.capacity());
    }
    dropTyping();
    emit finished();
    emit edited();
    emit finished();
}

ShapeInk InkForm::ink() const {
    if (typed_.kind == ShapeInk::Kind::Fluid)
        return checkedInk({.kind = typed_.kind, .fluid = fluid_->surroundings()});
    return checkedInk(typed_);
}

void InkForm::showInk(const ShapeInk& ink, const PlateSettings& plate) {
    using enum ShapeInk::Kind;
    const bool otherKind = std::exchange(typed_, ink).kind != ink.kind;
    unit_ = plate.unit;
    fluid_->showSurroundings(ink.fluid, plate);
    if (otherKind)
        dropTyping();
    conductivity_.box->follow(ink.conductivity);
    capacity_.box->follow(ink.capacity);
    value_.box->follow(ink.value);

    const bool tabled = !ink.material.isEmpty();
    material_->setCurrentText(tabled ? ink.material : "custom");
    conductivity_.box->setPlaceholderText(tabled ? exactText(findMaterial(ink.material).conductivity) : "");
    capacity_.box->setPlaceholderText(tabled ? exactText(findMaterial(ink.material).capacity()) : "plate's");
    value_.box->setPlaceholderText(ink.kind == Material ? "none" : "");
    value_.label->setText(ink.kind == Fixed ? "Value" : "Source");
    const PlateUnits units = unitsOf(plate);
    conductivity_.unit->setText(units.conductivity);
    capacity_.unit->setText(units.capacity);
    value_.unit->setText(ink.kind == Fixed ? units.temperature : units.source);

    material_->setVisible(ink.kind == Material);
    if (materialLabel_ != nullptr)
        materialLabel_->setVisible(ink.kind == Material);
    conductivity_.setVisible(ink.kind == Material);
    capacity_.setVisible(ink.kind == Material);
    value_.setVisible(ink.kind == Fixed || ink.kind == Source || (ink.kind == Material && isVertical()));
    fluid_->setVisible(ink.kind == Fluid);
}

void InkForm::dropTyping() {
    conductivity_.box->reset(typed_.conductivity);
    capacity_.box->reset(typed_.capacity);
    value_.box->reset(typed_.value);
    fluid_->dropTyping();
}

} // namespace warpfield
