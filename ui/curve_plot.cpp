#include "ui/curve_plot.h"

#include "ui/theme.h"

#include <qcustomplot.h>

namespace warpfield {
namespace {

double abscissaOf(const Sample& sample, Abscissa against) {
    return against == Abscissa::Seconds ? sample.seconds : static_cast<double>(sample.count);
}

/// Runs of very different lengths can be compared only on a logarithmic axis.
bool differInScale(const Curves& curves, const std::vector<EarlierCurve>& earlier, Abscissa against) {
    if (earlier.empty() || curves.samples.empty())
        return false;
    std::vector<double> ends{abscissaOf(curves.samples.back(), against)};
    for (const EarlierCurve& run : earlier)
        ends.push_back(abscissaOf(run.samples.back(), against));
    return std::ranges::max(ends) > 30 * std::ranges::min(ends);
}

} // namespace

CurvePlot::CurvePlot() : ThemedPlot("Convergence plot") {
    tickDecadesUpwards();
}

void CurvePlot::showCurves(const Curves& curves, Abscissa against, const std::vector<EarlierCurve>& earlier) {
    const bool timed = against == Abscissa::Seconds;
    const bool logarithmic = curves.logarithmicCount || differInScale(curves, earlier, against);
    constexpr double huge = std::numeric_limits<double>::max();
    double lowest = huge;
    double highest = 0;
    double first = huge;
    double last = timed ? 1e-6 : 10;
    const auto add = [&](const QString& name, const std::vector<Sample>& samples, int curve,
                         const QPen& pen) {
        QVector<QCPGraphData> points;
        for (const Sample& sample : samples) {
            const double x = abscissaOf(sample, against);
            const double value = sample.values[curve];
            last = std::max(last, x);
            // Zero and unknown have no place on a logarithmic axis.
            if (!(value > 0 && value < 1e200) || (logarithmic && x == 0))
                continue;
            points.append({x, value});
            first = std::min(first, x);
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
        QCPGraph* graph = plot().addGraph();
        graph->setName(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - 50));
        graph->setPen(pen);
        graph->data()->set(points, true);
        if (points.empty() && samples.size() > 1) // Such as the error, with no exact solution.
            graph->removeFromLegend();
        if (points.size() <= 20 && pen.style() == Qt::SolidLine)
            graph->setScatterStyle({QCPScatterStyle::ssDisc, 2.5 * pen.widthF()});
    };

    plot().clearGraphs();
    for (int curve = 0; curve < curves.names.size(); ++curve)
        add(curves.names[curve], curves.samples, curve,
            curves.lastIsGuide && curve + 1 == curves.names.size() ? guidePen()
                                                                   : curvePen(curveColour(curve)));
    for (int run = 0; run < std::ssize(earlier); ++run)
        add(earlier[run].label, earlier[run].samples, earlier[run].curve,
            QPen(curveColour(3 + run), 1.5 * strokeScale(*this), Qt::DashLine));
    wrapLegend();

    if (highest == 0) {
        lowest = highest = 1;
        first = last / 10;
    }
    // Whole decades and round counts keep the axes still while the curves grow.
    plot().yAxis->setRange(std::pow(10, std::ceil(std::log10(std::max(lowest, 1e-40))) - 1),
                           1.3 * std::pow(10, std::ceil(std::log10(highest))));
    const double left = logarithmic ? std::pow(10, std::floor(std::log10(first))) : 0;
    tickCounts(logarithmic);
    plot().xAxis->setLabel(timed ? "seconds" : curves.countName);
    plot().xAxis->setRange(left, niceCeiling(std::max(last, 10 * left)));
    plot().replot(QCustomPlot::rpQueuedReplot);
}

} // namespace warpfield
