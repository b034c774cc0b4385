#include "ui/curve_plot.h"

#include "ui/theme.h"

#include <qcustomplot.h>

namespace warpfield {
namespace {

/// Writes counts as 500, 20k, 3M, which stay apart on a narrow plot.
template <typename Ticker>
class CountTicker final : public Ticker {
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override {
        for (const auto& [size, suffix] : {std::pair{1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}})
            if (tick >= size)
                return QString::number(tick / size) + suffix;
        return QString::number(tick);
    }
};

/// Ticks only at powers of ten. QCustomPlot's own ticker gives them up on a range of a decade or so.
class DecadeTicker : public QCPAxisTicker {
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override {
        const int first = qFloor(std::log10(range.lower));
        const int last = qCeil(std::log10(range.upper));
        QVector<double> ticks;
        for (int power = last; power >= first; power -= 1 + (last - first) / 10)
            ticks.prepend(std::pow(10.0, power));
        return ticks;
    }
};

} // namespace

CurvePlot::CurvePlot() : plot_(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    setMinimumHeight(170);
    plot_->setAccessibleName("Convergence plot");
    plot_->setLocale(QLocale::c());
    plot_->setFocusPolicy(Qt::NoFocus);

    plot_->yAxis->setTicker(QSharedPointer<DecadeTicker>::create());
    plot_->yAxis->setScaleType(QCPAxis::stLogarithmic);
    plot_->yAxis->setNumberFormat("eb");
    plot_->yAxis->setNumberPrecision(0);
    plot_->xAxis->setLabelPadding(0);
    plot_->axisRect()->setMinimumMargins({0, 8, 22, 0});

    // The legend gets a row of its own, where it can hide no curve.
    plot_->plotLayout()->insertRow(0);
    plot_->plotLayout()->addElement(0, 0, plot_->legend);
    plot_->plotLayout()->setRowStretchFactor(0, 0.001);
    plot_->plotLayout()->setRowSpacing(0);
    plot_->legend->setFillOrder(QCPLegend::foColumnsFirst);
    plot_->legend->setMargins({40, 4, 0, 0});
    plot_->legend->setIconSize(18, 12);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setBrush(Qt::NoBrush);
    plot_->legend->setVisible(true);
    recolour();
}

void CurvePlot::recolour() {
    const QColor ink = palette().color(QPalette::Shadow);
    plot_->setBackground(palette().base());
    plot_->legend->setTextColor(palette().color(QPalette::WindowText));
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setBasePen(ink);
        axis->setTickPen(ink);
        axis->setSubTicks(false);
        axis->setTickLabelColor(ink);
        axis->setLabelColor(ink);
        axis->grid()->setPen(QPen(palette().color(QPalette::Mid), 0, Qt::DotLine));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void CurvePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        recolour();
}

void CurvePlot::nameCurves(const Curves& curves) {
    names_ = curves.names;
    plot_->clearGraphs();
    plot_->xAxis->setLabel(curves.countName);
    plot_->xAxis->setScaleType(curves.logarithmicCount ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (curves.logarithmicCount)
        plot_->xAxis->setTicker(QSharedPointer<CountTicker<DecadeTicker>>::create());
    else
        plot_->xAxis->setTicker(QSharedPointer<CountTicker<QCPAxisTicker>>::create());
    for (const QString& name : names_) {
        QCPGraph* graph = plot_->addGraph();
        graph->setName(name);
        graph->setPen(QPen(curveColour(plot_->graphCount() - 1), 2));
    }
    if (curves.lastIsGuide)
        plot_->graph()->setPen(QPen(QColor(140, 146, 158), 1, Qt::DashLine));
}

void CurvePlot::showCurves(const Curves& curves) {
    if (curves.names != names_)
        nameCurves(curves);

    double lowest = std::numeric_limits<double>::infinity();
    double highest = 0;
    for (int curve = 0; curve < names_.size(); ++curve) {
        QVector<QCPGraphData> points;
        for (const Sample& sample : curves.samples) {
            const double value = sample.values[curve];
            if (!(value > 0)) // Zero and unknown have no place on a logarithmic axis.
                continue;
            points.append({static_cast<double>(sample.count), value});
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
        plot_->graph(curve)->data()->set(points, true);
        plot_->graph(curve)->setScatterStyle(points.size() <= 20 &&
                                                     !(curves.lastIsGuide && curve + 1 == names_.size())
                                                 ? QCPScatterStyle(QCPScatterStyle::ssDisc, 5)
                                                 : QCPScatterStyle());
    }
    if (highest == 0)
        lowest = highest = 1;
    // Whole decades and round counts keep the axes still while the curves grow.
    plot_->yAxis->setRange(std::pow(10, std::ceil(std::log10(lowest)) - 1),
                           1.3 * std::pow(10, std::ceil(std::log10(highest))));
    const qint64 count = curves.samples.empty() ? 0 : curves.samples.back().count;
    const double first = curves.samples.empty() ? 1 : static_cast<double>(curves.samples.front().count);
    const double left = curves.logarithmicCount ? std::pow(10, std::floor(std::log10(first))) : 0;
    plot_->xAxis->setRange(left, niceCeiling(std::max({static_cast<double>(count), 10.0, 10 * left})));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace warpfield
