#include "engine/teaching/lab/timeline.h"

#include "engine/core/devices.h"
#include "engine/core/simulation_type.h"
#include "kernels/cuda/gpu.h"
#include "kernels/relax/forecast.h"

#include <QJsonArray>

namespace warpfield {
namespace {

QJsonArray spansJson(const std::vector<lab::Span>& spans) {
    QJsonArray array;
    for (const lab::Span& span : spans)
        array << QJsonObject{{"name", span.name.c_str()}, {"start", span.start}, {"end", span.end}};
    return array;
}

std::vector<lab::Span> spansFrom(const QJsonValue& array) {
    std::vector<lab::Span> spans;
    for (const QJsonValue span : array.toArray())
        spans.push_back(
            {span["name"].toString().toStdString(), span["start"].toDouble(), span["end"].toDouble()});
    return spans;
}

} // namespace

LaunchTimeline measureTimeline(const Settings& settings) {
    const std::optional<int> side = settings.type->lab(settings).timelineSide;
    const Settings plate = side ? settings : Settings();
    const QString device = describeProcessor(chooseProcessor(Device::Cuda), 0);
    const auto sweepsInLaunch = [&](double points) {
        return relax::Forecast(cuda::card(), points, Precision::Single, false).sweepsInMemory(plate.block);
    };
    int size = std::min(side.value_or(64), 4096);
    while (sweepsInLaunch(1.0 * size * size) < lab::timelineSweeps) // The cooperative launch does them all.
        size /= 2;
    return {lab::traceSweeps(size, plate.block), device,
            QString("%1 sweeps of %2 × %2 points, a thread each, block %3")
                .arg(lab::timelineSweeps)
                .arg(size)
                .arg(valueText(plate, "block"))};
}

QString launchName(Launch launch) {
    Settings settings;
    settings.launch = launch;
    return valueText(settings, "launch");
}

double busyFraction(const lab::Track& track) {
    double busy = 0;
    for (const lab::Span& sweep : track.sweeps)
        busy += sweep.end - sweep.start;
    return busy / track.seconds();
}

QJsonObject toJson(const LaunchTimeline& timeline) {
    QJsonArray tracks;
    for (const lab::Track& track : timeline.tracks)
        tracks << QJsonObject{{"launch", launchName(track.launch)},
                              {"calls", spansJson(track.calls)},
                              {"sweeps", spansJson(track.sweeps)}};
    QJsonArray nodes;
    for (const std::string& node : timeline.graph.nodes)
        nodes << node.c_str();
    QJsonArray edges;
    for (const auto& [from, to] : timeline.graph.edges)
        edges << QJsonObject{{"from", from}, {"to", to}};
    return {{"device", timeline.device},
            {"conditions", timeline.conditions},
            {"strips", tracks},
            {"nodes", nodes},
            {"edges", edges},
            {"capture_seconds", timeline.graph.captureSeconds},
            {"instantiate_seconds", timeline.graph.instantiateSeconds}};
}

LaunchTimeline timelineFromJson(const QJsonObject& object) {
    LaunchTimeline timeline{{}, object["device"].toString(), object["conditions"].toString()};
    for (const QJsonValue track : object["strips"].toArray()) {
        Settings mode;
        setValue(mode, "launch", track["launch"].toString());
        timeline.tracks.push_back({mode.launch, spansFrom(track["calls"]), spansFrom(track["sweeps"])});
    }
    lab::CapturedGraph& graph = timeline.graph;
    for (const QJsonValue node : object["nodes"].toArray())
        graph.nodes.push_back(node.toString().toStdString());
    for (const QJsonValue edge : object["edges"].toArray())
        graph.edges.push_back({edge["from"].toInt(), edge["to"].toInt()});
    graph.captureSeconds = object["capture_seconds"].toDouble();
    graph.instantiateSeconds = object["instantiate_seconds"].toDouble();
    return timeline;
}

} // namespace warpfield
