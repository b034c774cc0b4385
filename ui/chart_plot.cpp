#include "ui/chart_plot.h"

#include "ui/theme.h"

#include <qcustomplot.h>

namespace warpfield {

void ChartPlot::showChart(const Chart& chart) {
    plot().setAccessibleName(chart.title + " plot");
    plot().clearGraphs();
    for (const Series& series : chart.series) {
        QCPGraph* graph = plot().addGraph();
        graph->setName(series.name);
        graph->setPen(series.guide ? QPen(palette().windowText(), strokeScale(*this), Qt::DashLine)
                                   : curvePen(curveColour(plot().graphCount() - 1)));
        for (const QPointF point : series.points)
            graph->addData(point.x(), std::isfinite(point.y()) ? point.y() : qQNaN());
        if (series.points.size() <= 20 && !series.guide)
            graph->setScatterStyle({QCPScatterStyle::ssDisc, 5 * strokeScale(*this)});
    }
    wrapLegend();
    tickCounts(false);
    plot().xAxis->setLabel(chart.xLabel);
    plot().xAxis->setRange(0, 1); // Stays where the points have no extent of their own.
    plot().yAxis->setRange(0, 1);
    plot().rescaleAxes();
    const QCPRange reach = plot().xAxis->range();
    const double left = std::max(std::min(reach.lower, reach.upper - chart.leastSpan), 0.0);
    plot().xAxis->setRange(left, std::max(reach.upper, left + chart.leastSpan));
    plot().yAxis->scaleRange(1.1);
    plot().replot(QCustomPlot::rpQueuedReplot);
}

} // namespace warpfield
