// What a window asks to see, and what it is given.
#pragma once

#include "engine/core/plot.h"
#include "engine/core/settings.h"
#include "engine/core/warning.h"
#include "kernels/launch_shape.h"
#include "kernels/picture.h"

#include <QLineF>
#include <QSize>

#include <any>
#include <optional>

namespace warpfield {

/// A rectangle in the simulation's coordinates, with y upwards.
struct Region {
    double left = 0;
    double right = 1;
    double bottom = 0;
    double top = 1;

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return top - bottom; }
    [[nodiscard]] bool contains(QPointF point) const {
        return point.x() >= left && point.x() <= right && point.y() >= bottom && point.y() <= top;
    }
    bool operator==(const Region&) const = default;
};

struct Viewport {
    std::optional<Region> region{}; ///< None shows the whole domain.
    QSize pixels{512, 512};
    std::optional<QPointF> cursor{};
    bool paused = false; ///< The run stands between two single steps.
    /// Whoever looks draws a view in three dimensions from Frame::detail, and needs no picture of it.
    bool drawsSpace = false;
};

/// All about a heatmap but its samples: enough to draw its axes and its colour bar.
struct Legend {
    Region domain;
    QString xLabel = "x";
    QString yLabel = "y";
    QString quantity;
    double low = 0; ///< The values at the two ends of the colour bar.
    double high = 1;
    int bands = 10;       ///< Into which isolines divide the colour bar.
    QString remark;       ///< Shown above the map.
    QString warning;      ///< Marks a run that is broken on purpose.
    bool spatial = false; ///< A view in three dimensions, whose scenery is in Frame::detail.

    bool blankIsSolid = false; ///< Where there is no value there is matter, such as an insulator.
    QSize gridPoints{};        ///< Of the whole field, if that is a grid with a value at each point.

    bool operator==(const Legend&) const = default;
};

/// Text in the cell around a grid point.
struct CellText {
    QPointF at;
    QString text;
    double shade = 0; ///< The cell's place on the colour bar, from 0 to 1.
};

/// What lies over a heatmap, in the simulation's coordinates.
struct Overlay {
    std::vector<QLineF> mesh;
    std::vector<QLineF> outline;

    // The borders of what has been drawn on a plate.
    std::vector<QLineF> fixed;
    std::vector<QLineF> insulating;
    std::vector<QLineF> sources;
    std::vector<QLineF> materials;
    std::vector<QLineF> fluids;

    std::vector<QLineF> arrows;
    std::vector<QPointF> probes;
    std::optional<QLineF> profile;
    std::optional<QPointF> hottest, coldest;
    double cellSide = 0;
    std::vector<CellText> numbers;
    std::vector<CellText> stencil; ///< The centre, and then its neighbours with their weights.

    [[nodiscard]] bool empty() const;
};

struct Heatmap {
    Picture picture;
    Region covers;             ///< From the first sample to the last.
    bool isGridPoints = false; ///< Each sample is one grid point, so a close view may show them as cells.
    Legend legend;
    Overlay overlay;
};

struct Readout {
    QString label;
    QString value;
    QString help;
};

struct Table {
    enum class Role {
        Finding,
        OnRequest, ///< It comes only when it is asked for, and must not take the room of the plots.
        Aside,     ///< It tells of something else than the run's answer.
    };

    QString title;
    QStringList headers;
    std::vector<QStringList> rows;
    Role role = Role::Finding;
};

/// The speed of one combination of settings.
struct Timing {
    QString setting;
    double secondsPerStep = 0; ///< 0 until it has been measured.
    double rate = 0;
    QString rateUnit;
    QString note{}; ///< The side effects of the settings, such as "emulated".
};

/// How the threads of a launch lie on the picture, where each has one point.
struct ThreadLayout {
    double origin = 0; ///< The coordinate of the first point.
    double spacing = 1;
    int rim = 0;            ///< Points along each edge that are only read, so that their threads are idle.
    int foldedRow = 0;      ///< If the picture folds one long row into many, its length.
    double busyInDepth = 1; ///< The share of the threads along z that have a point.
};

struct Frame {
    quint64 answers = 0; ///< The serial number of the newest request that this frame reflects.
    Settings settings;
    Processor processor = Processor::Cpu;
    bool running = false;
    bool finished = false;
    qint64 steps = 0;

    Heatmap heatmap;
    std::optional<QPointF> cursor; ///< To which the next two belong.
    QString underCursor;
    QString pointUnderCursor; ///< As "x,y,z", where a click would trace rays from.
    std::vector<Readout> readouts;
    Plot convergence; ///< It has no series if there is nothing to converge.
    std::vector<Plot> plots;
    Timing timing;
    LaunchShape launch;
    ThreadLayout threads;
    /// The kernel's registers and occupancy, where the compiler tells them, and the `card` that they are for.
    Quantities compiled;
    std::vector<Table> tables;
    std::vector<Warning> warnings;
    std::any detail; ///< What only the widgets of this kind of scene can show.
};

/// The least of 1, 2, 5, 10, 20, ... times a power of ten that is no smaller than `value`.
double niceCeiling(double value);

} // namespace warpfield
