#include "ui/themed_plot.h"

#include "ui/theme.h"

#include <qcustomplot.h>

namespace warpfield {
namespace {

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
        for (int power = last; power >= first; power -= 1 + (last - first) / 8)
            ticks.prepend(std::pow(10.0, power));
        return ticks;
    }
};

} // namespace

ThemedPlot::ThemedPlot(const QString& name) : plot_(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    setMinimumHeight(150);
    plot_->setAccessibleName(name);
    plot_->setLocale(QLocale::c());
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->xAxis->setLabelPadding(0);
    plot_->axisRect()->setMinimumMargins({0, 8, 22, 0});

    // The legend gets a row of its own, where it can hide no curve.
    plot_->plotLayout()->insertRow(0);
    plot_->plotLayout()->addElement(0, 0, plot_->legend);
    plot_->plotLayout()->setRowStretchFactor(0, 0.001);
    plot_->plotLayout()->setRowSpacing(0);
    plot_->legend->setFillOrder(QCPLegend::foColumnsFirst);
    plot_->legend->setMargins({14, 4, 0, 0});
    plot_->legend->setRowSpacing(0);
    plot_->legend->setIconSize(18, 12);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setBrush(Qt::NoBrush);
    plot_->legend->setVisible(true);
    restyle();
}

QPen ThemedPlot::curvePen(const QColor& colour) const {
    return {colour, 2 * strokeScale(*this)};
}

QPen ThemedPlot::guidePen() const {
    return {QColor(140, 146, 158), strokeScale(*this), Qt::DashLine};
}

void ThemedPlot::tickCounts(bool logarithmic) {
    plot_->xAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (logarithmic)
        plot_->xAxis->setTicker(QSharedPointer<CountTicker<DecadeTicker>>::create());
    else
        plot_->xAxis->setTicker(QSharedPointer<CountTicker<QCPAxisTicker>>::create());
}

void ThemedPlot::tickDecadesUpwards() {
    plot_->yAxis->setTicker(QSharedPointer<DecadeTicker>::create());
    plot_->yAxis->setScaleType(QCPAxis::stLogarithmic);
    plot_->yAxis->setNumberFormat("eb");
    plot_->yAxis->setNumberPrecision(0);
}

void ThemedPlot::wrapLegend() {
    int widest = 1;
    for (int index = 0; index < plot_->graphCount(); ++index)
        widest = std::max(widest, fontMetrics().horizontalAdvance(plot_->graph(index)->name()));
    constexpr int iconAndGaps = 34;
    plot_->legend->setWrap(std::max((width() - 14) / (widest + iconAndGaps), 1));
    plot_->legend->setFillOrder(QCPLegend::foColumnsFirst);
}

void ThemedPlot::restyle() {
    const QColor ink = palette().color(QPalette::Shadow);
    plot_->setBackground(palette().base());
    plot_->legend->setTextColor(palette().color(QPalette::WindowText));
    plot_->legend->setFont(font());
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
        axis->setBasePen(ink);
        axis->setTickPen(ink);
        axis->setSubTicks(false);
        axis->setTickLabelColor(ink);
        axis->setTickLabelFont(font());
        axis->setLabelColor(ink);
        axis->setLabelFont(font());
        axis->grid()->setPen(QPen(palette().color(QPalette::Mid), 0, Qt::DotLine));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void ThemedPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        restyle();
}

} // namespace warpfield
