// Everything that a user can choose: what every scene has, and the settings of its kind. A kind's rows say
// what each member means and how it is spelled.
#pragma once

#include "kernels/execution.h"

#include <QString>

#include <any>
#include <optional>
#include <utility>

namespace warpfield {

struct SimulationType;

/// The kind of settings that belong to no scene. It has only the common rows, and cannot be run.
const SimulationType& noType();

enum class Device { Auto, Cpu, Cuda };
enum class ColourMap { Inferno, Viridis, Cividis, Grey };
enum class OpenGl { Auto, On, Off };
enum class Theme { Dark, Light };

/// Grid points along each side, walls included.
struct Size {
    int x = 0;
    int y = 0;
    int z = 0;

    bool operator==(const Size&) const = default;
};

struct Settings {
    const SimulationType* type = &noType();
    std::any own{}; ///< The settings that only this kind has.

    QString scene;
    QString title;
    QString hint;

    Device device = Device::Auto;
    int threads = 0;
    Block block;
    Launch launch = Launch::Graph;

    Precision precision = Precision::Single;
    Mistake mistake = Mistake::None;

    ColourMap colours = ColourMap::Inferno;
    bool isolines = true;
    /// The ends of the colour bar, unless they follow the field.
    std::optional<std::pair<double, double>> range;
    double pace = 0;
    Theme theme = Theme::Dark;
    OpenGl openGl = OpenGl::Auto;

    /// The settings of its kind, whose type the caller knows.
    template <typename Own>
    [[nodiscard]] Own& as() {
        return std::any_cast<Own&>(own);
    }
    template <typename Own>
    [[nodiscard]] const Own& as() const {
        return std::any_cast<const Own&>(own);
    }

    [[nodiscard]] Execution execution() const { return {launch, block, threads}; }
};

} // namespace warpfield
