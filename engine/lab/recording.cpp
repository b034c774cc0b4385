#include "engine/lab/recording.h"

#include "engine/devices.h"
#include "engine/lab/presets.h"
#include "engine/parameter_rows.h"
#include "engine/scenes.h"

#include <QFile>
#include <QJsonDocument>

namespace warpfield {
namespace {

std::vector<std::pair<QString, Sweep>> sweepsToRecord() {
    const Settings simple = memoryBoundPlate();
    Settings tiled = simple;
    tiled.kernel = relax::Kernel::Tiled;
    const Settings cube = loadScene("cube");
    const auto everyMode = [](const QString& scene) {
        return Sweep{loadScene(scene), {{"launch", openOptions(loadScene(scene), "launch")}}};
    };
    return {
        {"launch", sizeSweep(tiled)},
        {"kernels", kernelSweep(tiled)},
        {"blocks", blockSweep(simple)},
        {"tiled-blocks", blockSweep(tiled)},
        {"ray-blocks", blockSweep(cube)},
        {"ray-launches", {cube, {{"mistake", words("none launch-per-node")}}, 0.5}},
        {"tiny-kernels", everyMode("tiny-kernels")},
        {"three-steps", everyMode("three-steps")},
        {"nested-struct", {loadScene("nested-struct"), {{"memory", words("deep-copy managed prefetch")}}}}};
}

QJsonObject sweepJson(const SweepTable& table) {
    QJsonArray rows;
    std::ranges::copy(table.rows, std::back_inserter(rows));
    return {{"kind", static_cast<int>(table.kind)}, {"title", table.title},
            {"conditions", table.conditions},       {"swept", table.swept.join(' ')},
            {"columns", table.columns.join(' ')},   {"rows", rows}};
}

const QJsonObject& recording() {
    static const QJsonObject object = [] {
        QFile file(":/recordings/gpu.json");
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                              : QJsonObject();
    }();
    return object;
}

} // namespace

QJsonObject makeRecording(const SweepWatcher& watcher) {
    const QString device = describeProcessor(chooseProcessor(Device::Cuda), 0);
    QJsonObject sweeps;
    for (const auto& [name, sweep] : sweepsToRecord())
        sweeps[name] = sweepJson(runSweep(sweep, watcher));
    return {{"device", device}, {"sweeps", sweeps}, {"timeline", toJson(measureTimeline(timelinePlate()))}};
}

QString recordedDevice() {
    return recording()["device"].toString();
}

SweepTable recordedSweep(const QString& name) {
    const QJsonValue sweep = recording()["sweeps"][name];
    SweepTable table{.kind = static_cast<Kind>(sweep["kind"].toInt()),
                     .title = sweep["title"].toString(),
                     .conditions = sweep["conditions"].toString(),
                     .recorded = true,
                     .swept = words(sweep["swept"].toString()),
                     .columns = words(sweep["columns"].toString())};
    for (const QJsonValue row : sweep["rows"].toArray())
        table.rows.push_back(row.toObject());
    return table;
}

SweepTable recordedBlockSweep(const Settings& settings) {
    if (settings.kind == Kind::Rays)
        return recordedSweep("ray-blocks");
    return recordedSweep(settings.kind == Kind::Relaxation && settings.kernel == relax::Kernel::Tiled
                             ? "tiled-blocks"
                             : "blocks");
}

LaunchTimeline recordedTimeline() {
    LaunchTimeline timeline = timelineFromJson(recording()["timeline"].toObject());
    timeline.recorded = true;
    return timeline;
}

std::optional<QJsonObject> recordedRun(const Settings& settings) {
    const QString key = speedKey(settings);
    // Those with a copy ceiling come first.
    for (const QString& name : words("launch kernels") + recording()["sweeps"].toObject().keys())
        if (const SweepTable table = recordedSweep(name); table.kind == settings.kind)
            for (const QJsonObject& row : table.rows)
                if (row["speed_key"] == key)
                    return row;
    return std::nullopt;
}

std::optional<Table> recordedTimes(Kind kind) {
    const SweepTable sweep = recordedSweep(kind == Kind::TinyKernels  ? "tiny-kernels"
                                           : kind == Kind::ThreeSteps ? "three-steps"
                                                                      : "nested-struct");
    if (sweep.rows.empty())
        return std::nullopt;
    Table table{"Recorded on " + recordedDevice(), {"The scene as it opens", "Time a run"}, {}};
    for (const QJsonObject& row : sweep.rows)
        table.rows.push_back({row[sweep.swept.front()].toString(), durationText(row["seconds"].toDouble())});
    return table;
}

} // namespace warpfield
