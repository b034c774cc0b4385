// The boxes of an ink. Which kind of ink it is, is chosen elsewhere.
#pragma once

#include "engine/simulations/plate/settings.h"
#include "ui/box_form.h"

#include <array>

class QComboBox;

namespace warpfield {

class SurroundingsForm;

struct InkChoice {
    ShapeInk::Kind kind;
    const char* name;
    const char* help;
};

inline constexpr std::array inkChoices{
    InkChoice{ShapeInk::Kind::Fixed, "fixed", "A region that is held at the value"},
    InkChoice{ShapeInk::Kind::Insulator, "insulator", "A region through which nothing flows"},
    InkChoice{ShapeInk::Kind::Source, "source", "A region that makes heat"},
    InkChoice{ShapeInk::Kind::Material, "material", "A solid with a conductivity and a capacity of its own"},
    InkChoice{ShapeInk::Kind::Fluid, "fluid", "A fluid that cools or heats the solid around it"},
    InkChoice{ShapeInk::Kind::Erase, "eraser", "Brings back the plate's own material"},
};

/// An ink of that kind whose values suit the plate's units.
ShapeInk usualInk(ShapeInk::Kind kind, const PlateSettings& plate);

class InkForm final : public BoxForm {
public:
    /// A horizontal form leaves out a material's source, and a fluid's flux and radiation.
    explicit InkForm(const Style& style);

    /// Leaves alone what is still being typed, unless the ink is of another kind.
    void showInk(const ShapeInk& ink, const PlateSettings& plate);
    void dropTyping();

    /// As a scene file would give it back.
    [[nodiscard]] ShapeInk ink() const;

private:
    Entry addPart(QString ShapeInk::*part, const QString& label, const QString& help,
                  const CheckedBox::Check& check);
    void chooseMaterial(int index);

    ShapeInk typed_;
    TemperatureUnit unit_ = TemperatureUnit::None;
    QComboBox* material_;
    QLabel* materialLabel_ = nullptr;
    Entry conductivity_, capacity_, value_;
    SurroundingsForm* fluid_;
};

} // namespace warpfield
