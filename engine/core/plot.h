// What a plot shows, apart from how it is drawn.
#pragma once

#include "engine/core/history.h"

#include <QPointF>
#include <QStringList>

#include <span>
#include <vector>

namespace warpfield {

struct Series {
    enum class Role {
        Measured,
        Guide,    ///< Theory, or a ceiling, to hold the others against.
        Fraction, ///< From 0 to 100%, on an axis of its own.
        Earlier,  ///< Of a run before this one.
    };

    QString name;
    std::vector<QPointF> points{}; ///< A NaN in y is a value that is not known.
    Role role = Role::Measured;
    std::vector<double> seconds{}; ///< When each point was reached, if x counts the steps of a run.

    QStringList notes{};          ///< If there are any, what is to be said of each point, such as "emulated".
    std::vector<double> errors{}; ///< If there are any, one standard error of each y, drawn as a bar.

    /// With the seconds along x.
    [[nodiscard]] Series againstSeconds() const;
};

struct PlotAxis {
    QString label;
    bool logarithmic = false;
    double leastSpan = 0;     ///< It keeps the ticks of a short count whole.
    QStringList categories{}; ///< If there are any, x counts them from 0, and measured series are bars.
};

struct Plot {
    /// How the ends of the axes are chosen.
    enum class Framing {
        Figure, ///< From zero where that is fair, as for finished measurements.
        Fitted, ///< Close around the points.
        Steady, ///< Whole decades and round counts, which keep still while the curves grow.
    };

    QString title;
    QString caption{};
    QString origin{}; ///< Where the numbers were measured or recorded.
    QString warning{};
    QString subject{}; ///< What the user has placed for it, such as probes. A new one brings it to the front.
    Framing framing = Framing::Figure;
    PlotAxis x{};
    PlotAxis y{};
    std::vector<Series> series{};
    int leading = 0; ///< The series that stands for a run when runs are compared.
};

/// The values of each sample against its count, with one name for each curve.
Plot convergencePlot(const QString& countName, const QStringList& curveNames,
                     std::span<const Sample> samples);

} // namespace warpfield
