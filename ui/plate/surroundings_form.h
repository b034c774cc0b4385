// The boxes for what a surface exchanges: a flux, convection and radiation. It serves edges and fluids alike.
#pragma once

#include "engine/simulations/plate/settings.h"
#include "ui/box_form.h"

namespace warpfield {

/// The temperature of a room, in that unit.
QString roomTemperature(TemperatureUnit unit);

/// The ways in which a surface exchanges heat: one alone, or any sum of them.
enum class Exchange { Convection, Flux, Radiation, Combined };

class SurroundingsForm final : public BoxForm {
public:
    /// Throws InputError for surroundings that the form's owner cannot use.
    using Check = std::function<void(const Surroundings&)>;

    explicit SurroundingsForm(const Style& style, Check check = {});

    /// Shows only the boxes of that exchange. One that stands alone cannot be left empty.
    void setExchange(Exchange exchange);

    /// Keeps what is in the boxes if that comes to the same, such as an ambient temperature that waits for
    /// its coefficient.
    void showSurroundings(const Surroundings& surroundings, const PlateSettings& plate);
    /// Forgets what is being typed.
    void dropTyping();
    void focusFirstBox();

    /// Without the temperatures that nothing uses.
    [[nodiscard]] Surroundings surroundings() const;

private:
    using Part = QString Surroundings::*;

    Entry addPart(Part part, const QString& label, const QString& help, const CheckedBox::Check& check);

    Check check_;
    Surroundings typed_;
    TemperatureUnit unit_ = TemperatureUnit::None;
    Exchange exchange_ = Exchange::Combined;
    std::vector<std::pair<Part, CheckedBox*>> boxes_;
    Entry convection_, flux_, emissivity_, ambient_, radiant_;
};

} // namespace warpfield
