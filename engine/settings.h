// Everything that a user can choose. parameters.cpp says what each member means and how it is spelled.
#pragma once

#include "kernels/execution.h"
#include "kernels/relax/solver.h"

#include <QString>

namespace warpfield {

enum class Kind { Relaxation };
enum class Device { Auto, Cpu, Cuda };
enum class StopOn { Update, Residual };
enum class ColourMap { Inferno, Viridis, Cividis, Grey };
enum class OpenGl { Auto, On, Off };
enum class Theme { Dark, Light };

/// Grid points along each side, walls included.
struct Size {
    int x = 0;
    int y = 0;
};

struct Settings {
    Kind kind = Kind::Relaxation;
    QString scene;
    QString title;
    QString hint;

    Device device = Device::Auto;
    int threads = 0;
    Block block;
    Launch launch = Launch::Graph;
    Size size{257, 257};
    relax::Precision precision = relax::Precision::Single;

    relax::Stencil stencil = relax::Stencil::NinePoint;
    relax::Kernel kernel = relax::Kernel::Tiled;
    qint64 iterations = 1'000'000;
    double tolerance = 1e-5;
    StopOn stop = StopOn::Update;
    int reportEvery = 100;

    relax::Quantity plateView = relax::Quantity::Field;
    ColourMap colours = ColourMap::Inferno;
    bool isolines = true;
    double pace = 0;
    Theme theme = Theme::Dark;
    OpenGl openGl = OpenGl::Auto;

    [[nodiscard]] Execution execution() const { return {launch, block, threads}; }
};

} // namespace warpfield
