#include "ui/enclosure/array_table.h"

#include "engine/core/colour_bar.h"
#include "ui/settings_model.h"

namespace warpfield {
namespace {

constexpr int useColumn = 1;

QString whereItLies(const MeshData& array) {
    switch (array.place) {
    case MeshData::Place::Nodes: return "nodes";
    case MeshData::Place::Cells: return "cells";
    case MeshData::Place::Corners: break;
    }
    return "corners of cells";
}

} // namespace

void ArrayTable::refresh() {
    const Geometry& geometry = *detail().geometry;
    if (std::exchange(listed_, geometry.source).lock() != geometry.source) {
        rows_.clear();
        for (const auto& [key, array] : geometry.data) {
            Range range;
            for (const double value : array.values)
                range.include(value);
            const auto end = [&](double value) {
                return Cell{range.low > range.high ? "–" : QString::number(value, 'g', 5),
                            Cell::Look::Number};
            };
            rows_.push_back({{array.name, Cell::Look::Text, array.name},
                             {"use it for", Cell::Look::Menu},
                             {whereItLies(array)},
                             end(range.low),
                             end(range.high)});
        }
        for (const QString& name : geometry.skippedData)
            rows_.push_back({{name, Cell::Look::Text, name},
                             {"not read", Cell::Look::Inherited,
                              "It is a vector or a tensor, or the file has too many arrays."},
                             {},
                             {{}, Cell::Look::Number},
                             {{}, Cell::Look::Number}});
    }
    showRows({"Array", "Use", "On", "Least", "Greatest"}, rows_);
}

void ArrayTable::open(int row, int column) {
    const QStringList arrays = detail().geometry->arrayNames();
    if (column != useColumn || row >= arrays.size())
        return;
    const Settings& settings = settingsModel().settings();
    const QString value = arrayValue(arrays[row]);
    std::vector<Choice> choices;
    const auto add = [&](const QString& part, const NamedSetting& setting) {
        if (parameter(settings, setting.key).mattersTo(settings))
            choices.push_back({part + setting.title, setting.ownValue(own(), {}) == value,
                               [=](Settings& edited) { setting.assign(edited, {}, value); }});
    };
    for (const NamedSetting& setting : gasSettings)
        add("Gas: ", setting);
    for (const NamedSetting& setting : wallSettings)
        add("All walls: ", setting);
    offer("array", choices);
}

} // namespace warpfield
