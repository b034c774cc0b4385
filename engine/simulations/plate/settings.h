// The settings of a plate.
#pragma once

#include "engine/core/settings.h"
#include "engine/simulations/plate/conditions/edge.h"
#include "engine/simulations/plate/conditions/materials.h"
#include "engine/simulations/plate/drawing/shapes.h"
#include "kernels/relax/choices.h"

#include <QLineF>
#include <QSizeF>
#include <QString>

#include <array>
#include <memory>
#include <optional>

namespace warpfield {

/// The limit of what a plate is given: sums of such values still fit single precision.
inline constexpr double largestPlateValue = 1e30;

struct FixedCells;

enum class PlateGeometry { Plane, Axisymmetric };
enum class TemperatureUnit { None, Celsius, Kelvin };
enum class TimeScheme { Implicit, Explicit };
enum class PlateView { Field, Update, Error, Flux, Materials };
enum class StopOn { Update, Residual };
enum class Highlight { Paused, On, Off };
enum class Abscissa { Iterations, Seconds };

struct PlateSettings {
    Size size{257, 257}; ///< As it was given. gridOf() tells what comes of it.
    bool sizeNamesRows = false;
    std::optional<QSizeF> extent; ///< In metres.
    PlateGeometry geometry = PlateGeometry::Plane;
    TemperatureUnit unit = TemperatureUnit::None;

    QString conductivity = "1";
    QString capacity; ///< Empty if none is given.

    EdgeCondition top{"sin(pi*x)*exp(-pi)"};
    EdgeCondition bottom{"sin(pi*x)"};
    EdgeCondition left{"0"};
    EdgeCondition right{"0"};
    QString source = "0";
    QString exact; ///< Empty if none is known.

    double duration = 0; ///< 0 for a steady plate.
    QString initial = "0";
    double timeStep = 0; ///< 0 lets the scheme choose.
    TimeScheme scheme = TimeScheme::Implicit;

    relax::Method solver = relax::Method::Jacobi;
    double omega = 0; ///< 0 takes the optimum.
    relax::Stencil stencil = relax::Stencil::NinePoint;
    relax::Kernel kernel = relax::Kernel::Tiled;
    qint64 iterations = 1'000'000;
    double tolerance = 1e-5;
    StopOn stop = StopOn::Update;
    int reportEvery = 100;

    bool heatFlow = false;
    PlateView view = PlateView::Field;

    /// Shared, since settings are copied for every frame. Null if there are none.
    std::shared_ptr<const FixedCells> fixed;
    std::vector<DrawnShape> shapes; ///< A later one covers an earlier one.

    std::vector<QPointF> probes;
    std::optional<QLineF> profile;
    bool outlines = true;
    bool arrows = false;
    bool numbers = true;
    Highlight highlight = Highlight::Paused;
    Abscissa against = Abscissa::Iterations;

    /// In the order of `edgeNames`.
    [[nodiscard]] std::array<const EdgeCondition*, 4> edges() const { return {&left, &right, &bottom, &top}; }
};

inline constexpr std::array edgeNames{"left", "right", "bottom", "top"};

/// The material of the table that has the plate's own conductivity and capacity.
std::optional<Material> ownMaterial(const PlateSettings& settings);

/// Whether it needs the general operator of kernels/conduction. Any other plate is uniform: it is steady, has
/// a conductivity of 1 and held or insulated edges, and takes the faster kernels of kernels/relax.
bool isGeneralPlate(const PlateSettings& settings);

/// If the plate is a general one, gives it the only stencil and precision that can serve it. The rows that
/// pose the problem do this themselves.
void moveToGeneralDefaults(Settings& settings);

} // namespace warpfield
