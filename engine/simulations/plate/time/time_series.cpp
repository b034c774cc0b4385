#include "engine/simulations/plate/time/time_series.h"

#include "engine/core/text.h"
#include "engine/simulations/plate/field_data.h"

#include <cmath>

namespace warpfield {
namespace {

struct TimeUnit {
    QString name;
    double seconds = 1;
};

TimeUnit timeUnitFor(double duration, const PlateUnits& units) {
    constexpr double hour = 3600;
    constexpr double day = 24 * hour;
    if (units.time.isEmpty() || duration < 3 * hour)
        return {units.time};
    return duration < 5 * day ? TimeUnit{"h", hour} : TimeUnit{"days", day};
}

} // namespace

QString timeText(double seconds, double duration, const PlateUnits& units) {
    const TimeUnit unit = timeUnitFor(duration, units);
    return valueWithUnit(fourDigits(seconds / unit.seconds), unit.name);
}

void TimeSeries::record(const PosedPlate& plate, const HeatAccount& account,
                        const std::vector<QPointF>& probes, const PlateUnits& units, qint64 step, double time,
                        double seconds) {
    std::vector<Curve> curves;
    Sample sample{step, {}, seconds};
    const auto add = [&](Curve curve, double value) {
        curves.push_back(std::move(curve));
        sample.values.push_back(value);
    };
    add({Curve::Kind::Time, "time", "time", "time", units.time}, time);
    add({Curve::Kind::Temperature, "hottest", "hottest", "hottest", units.temperature},
        account.hottest.value);
    add({Curve::Kind::Temperature, "coldest", "coldest", "coldest", units.temperature},
        account.coldest.value);
    for (std::size_t index = 0; index < probes.size(); ++index)
        add({Curve::Kind::Temperature, coordinatesText({probes[index].x(), probes[index].y()}, ","),
             QString("probe%1").arg(index + 1), QString("probe %1").arg(index + 1), units.temperature},
            interpolate(plate, probes[index]));
    for (const HeatAccount::Flow& flow : account.flows)
        if (const QString name = "heat_flow_" + flow.name; flow.matters)
            add({Curve::Kind::HeatFlow, name, name, flow.name, units.heatFlow}, flow.watts);

    const bool again = step == latest_.count;
    latest_ = std::move(sample);
    if (curves != curves_ || again)
        follow(curves);
    history_.add(latest_);
}

/// Also leaves out an earlier sample of the latest step.
void TimeSeries::follow(const std::vector<Curve>& curves) {
    QStringList names;
    QStringList units;
    std::vector<std::size_t> places;
    for (const Curve& curve : curves) {
        names << curve.name;
        units << curve.unit;
        places.push_back(std::ranges::find(curves_, curve.identity, &Curve::identity) - curves_.begin());
    }
    History history(history_.countName(), names, units);
    for (const Sample& old : history_.samples()) {
        Sample sample{old.count, {}, old.seconds};
        for (const std::size_t place : places)
            sample.values.push_back(place < old.values.size() ? old.values[place] : std::nan(""));
        if (old.count < latest_.count)
            history.add(sample);
    }
    history_ = std::move(history);
    curves_ = curves;
}

Plot TimeSeries::plotOf(Curve::Kind kind, const PlateSettings& settings) const {
    constexpr std::size_t mostSeries = 12;
    const TimeUnit unit = timeUnitFor(settings.duration, unitsOf(settings));
    Plot plot{.title = {},
              .framing = Plot::Framing::Fitted,
              .x = {.label = labelWithUnit("t", unit.name), .leastSpan = settings.duration / unit.seconds}};
    std::vector<Sample> samples = history_.outline();
    if (samples.back().count < latest_.count)
        samples.push_back(latest_);
    for (std::size_t curve = 0; curve < curves_.size() && plot.series.size() < mostSeries; ++curve) {
        if (curves_[curve].kind != kind)
            continue;
        Series& series = plot.series.emplace_back(Series{curves_[curve].label});
        for (const Sample& sample : samples) {
            series.points.emplace_back(sample.values.front() / unit.seconds, sample.values[curve]);
            series.seconds.push_back(sample.seconds);
        }
    }
    return plot;
}

Plot TimeSeries::temperaturePlot(const PlateSettings& settings) const {
    const PlateUnits units = unitsOf(settings);
    Plot plot = plotOf(Curve::Kind::Temperature, settings);
    // The probes come first, so that they have the colours of their markers.
    std::rotate(plot.series.begin(), plot.series.begin() + 2, plot.series.end());
    plot.title = "Temperatures";
    plot.y.label = labelWithUnit(units.symbol, units.temperature);
    return plot;
}

Plot TimeSeries::heatFlowPlot(const PlateSettings& settings) const {
    Plot plot = plotOf(Curve::Kind::HeatFlow, settings);
    plot.title = "Heat flows";
    plot.y.label = labelWithUnit("leaving", unitsOf(settings).heatFlow);
    return plot;
}

} // namespace warpfield
