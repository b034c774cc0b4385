// Everything that a user can choose. parameters.cpp says what each member means and how it is spelled.
#pragma once

#include "kernels/execution.h"
#include "kernels/rays/method.h"
#include "kernels/rays/shapes.h"
#include "kernels/relax/solver.h"

#include <QString>

#include <optional>

namespace warpfield {

enum class Kind { Relaxation, Rays };
enum class Device { Auto, Cpu, Cuda };
enum class StopOn { Update, Residual };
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

enum class RayView { Incident, Source, Error, Temperature, Walls };

/// A value for every wall, with exceptions by name.
struct PerWall {
    double usual = 0;
    std::vector<std::pair<QString, double>> named{};
};

/// Angles in degrees.
struct Camera {
    double turn = 30;
    double tilt = 22;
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
    Precision precision = Precision::Single;

    relax::Stencil stencil = relax::Stencil::NinePoint;
    relax::Kernel kernel = relax::Kernel::Tiled;
    qint64 iterations = 1'000'000;
    double tolerance = 1e-5;
    StopOn stop = StopOn::Update;
    int reportEvery = 100;

    rays::Shape shape = rays::Shape::Box;
    rays::Point extent{1, 1, 1};
    QString mesh; ///< A file, which takes the place of the shape.
    double meshScale = 1;
    QString absorption = "1";
    QString scattering = "0";
    QString temperature = "1000";
    PerWall emissivity{0.5};
    PerWall wallTemperature{0};
    bool viewFactors = false;
    qint64 raysPerNode = 1792;
    qint64 probeRays = 1 << 20;
    qint64 seed = 1;
    rays::Generator generator = rays::Generator::Philox;
    rays::Sampling sampling = rays::Sampling::Lattice;

    RayView rayView = RayView::Incident;
    int sliceAxis = 1;
    double slicePosition = 0.5;
    bool meshEdges = false;
    Camera camera;
    std::optional<rays::Point> pathsFrom;

    relax::Quantity plateView = relax::Quantity::Field;
    ColourMap colours = ColourMap::Inferno;
    bool isolines = true;
    double pace = 0;
    Theme theme = Theme::Dark;
    OpenGl openGl = OpenGl::Auto;

    [[nodiscard]] Execution execution() const { return {launch, block, threads}; }
};

} // namespace warpfield
