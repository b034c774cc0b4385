#include "ui/enclosure/wall_table.h"

#include "engine/simulations/enclosure/display/orbit_view.h"
#include "engine/simulations/enclosure/display/scale.h"
#include "ui/settings_model.h"

#include <QScopedValueRollback>

#include <cmath>

namespace warpfield {
namespace {

/// In the table, and in the menu.
std::pair<QString, QString> wordsFor(WallEntry::Kind kind, bool sheet) {
    const QString brief = sheet ? "sheet, " : "";
    const QString full = sheet ? "Sheet: " : "";
    switch (kind) {
    case WallEntry::Kind::Temperature: return {brief + "held", full + "Held at a temperature"};
    case WallEntry::Kind::Flux:
        return {brief + "given flux", full + "Given flux, with the temperature found"};
    case WallEntry::Kind::Mirror: return {brief + "mirror", full + "Mirror, as on a plane of symmetry"};
    case WallEntry::Kind::Open: break;
    }
    return {"open", "Open: rays pass through"};
}

QString noteOn(const WallEntry& entry, const RaySettings& settings) {
    const QString condition = entry.condition(settings);
    const QString named = entry.name + (condition.isEmpty() ? ". " : ", where " + condition + ". ");
    switch (entry.role) {
    case WallEntry::Role::Usual: return "A wall takes these values unless it has its own.";
    case WallEntry::Role::Wall: return named + "Click to see it in 3D.";
    case WallEntry::Role::Covered:
        return named + "Other walls have all its faces, and take its values unless they have their own.";
    case WallEntry::Role::Inner: return named + "This surface lies within the gas, and can be made a sheet.";
    case WallEntry::Role::Missing: break;
    }
    return named + "This mesh has no such wall.";
}

} // namespace

WallTable::WallTable(SettingsModel& model) : PartTable(model, "Walls") {
    setSelectionMode(SingleSelection);
    connect(this, &QTableWidget::currentCellChanged, this, &WallTable::highlightCurrent);
}

void WallTable::refresh() {
    const QScopedValueRollback refreshing(refreshing_, true);
    entries_ = wallEntries(own(), *detail().geometry);
    std::vector<Row> rows;
    for (const WallEntry& entry : entries_)
        rows.push_back(rowOf(entry));
    showRows({"Wall", "Kind", "Emissivity", "Given", "Flux, kW/m²", "T, K", "Peak, kW/m²"}, rows);

    selectHighlighted();
    emit refreshed();
}

void WallTable::selectHighlighted() {
    const auto highlighted = std::ranges::find_if(
        entries_, [&](const WallEntry& entry) { return entry.wall >= 0 && entry.name == own().highlight; });
    const auto row = static_cast<int>(highlighted - entries_.begin());
    if (highlighted != entries_.end() && (row != currentRow() || selectedItems().empty()))
        setCurrentCell(row, std::max(currentColumn(), 0),
                       QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else if (highlighted == entries_.end() && currentRow() >= 0 && entries_[currentRow()].wall >= 0)
        clearSelection();
}

PartTable::Row WallTable::rowOf(const WallEntry& entry) const {
    using enum WallEntry::Kind;
    const WallEntry::Kind kind = entry.kind(own());
    Row row(Peak + 1, {{}, Cell::Look::Number});
    row[Name] = {entry.role == WallEntry::Role::Usual ? "All walls" : entry.name, Cell::Look::Text,
                 noteOn(entry, own())};
    row[Kind] = entry.role == WallEntry::Role::Missing
                    ? Cell{"not in mesh", Cell::Look::Inherited, noteOn(entry, own())}
                    : Cell{wordsFor(kind, entry.mayBeSheet).first, Cell::Look::Menu};
    if (kind != Mirror && kind != Open) {
        row[Emissivity] = valueCell(emissivitySetting, entry.lineage);
        row[Given] = kind == WallEntry::Kind::Flux ? valueCell(wallFluxSetting, entry.lineage, "W/m²")
                                                   : valueCell(wallTemperatureSetting, entry.lineage, "K");
    }
    if (entry.role == WallEntry::Role::Covered)
        row[Column::Flux] = {"no faces left", Cell::Look::Number, noteOn(entry, own())};
    if (entry.wall >= 0 && kind != Mirror)
        addResults(entry, row);
    return row;
}

void WallTable::addResults(const WallEntry& entry, Row& row) const {
    const Scale scale = scaleOf(RayView::Walls);
    const WallFinding& found = detail().walls[entry.wall];
    row[Flux].text = uncertainText(scale.fromSi(found.flux));
    row[Flux].help = "The mean net flux into the wall, with one standard error.";
    row[Temperature].text = roundedText(found.temperature.value);
    row[Temperature].help = uncertainText(found.temperature) + " K: the fourth root of the wall's mean T⁴.";
    if (const WallPeak* peak = peakOf(entry))
        row[Peak] = {uncertainText(scale.fromSi(peak->flux)), Cell::Look::Number,
                     "At " + placeText(peak->at, detail().geometry->mesh) + ". Click to see it in 3D."};
    else
        row[Peak] = {"–", Cell::Look::Number, "It is found when the run has ended."};
}

const WallPeak* WallTable::peakOf(const WallEntry& entry) const {
    const bool known = entry.wall >= 0 && !detail().peaks.empty() && detail().peaks[entry.wall].face >= 0;
    return known ? &detail().peaks[entry.wall] : nullptr;
}

void WallTable::open(int row, int column) {
    const WallEntry entry = entries_[row];
    const WallEntry::Kind kind = entry.kind(own());
    const bool hasValues = kind == WallEntry::Kind::Temperature || kind == WallEntry::Kind::Flux;
    const QString formula = "A number, or a formula in x, y, z and the normal nx, ny, nz.";
    highlightCurrent();
    if (column == Kind && entry.role != WallEntry::Role::Missing) {
        std::vector<Choice> choices;
        for (const WallEntry::Kind choice : entry.kinds(own()))
            choices.push_back({wordsFor(choice, entry.mayBeSheet).second, choice == kind,
                               [=](Settings& settings) { entry.setKind(settings, choice); }});
        offer("kind of wall", choices);
    } else if (column == Emissivity && hasValues) {
        editValue(emissivitySetting, entry.lineage, formula);
    } else if (column == Given && kind == WallEntry::Kind::Flux) {
        editValue(wallFluxSetting, entry.lineage,
                  formula + " With 0 the wall re-radiates all that it takes in.");
    } else if (column == Given && hasValues) {
        editValue(wallTemperatureSetting, entry.lineage, formula);
    } else if (column == Peak && entry.wall >= 0) {
        showPeak(entry);
    } else if (entry.wall >= 0) {
        apply("view", [](Settings& settings) { settings.as<RaySettings>().view = RayView::Walls; });
    }
}

void WallTable::highlightCurrent() {
    if (refreshing_ || currentRow() < 0 || currentRow() >= std::ssize(entries_))
        return;
    const WallEntry& entry = entries_[currentRow()];
    apply("highlight", [name = entry.wall >= 0 ? entry.name : QString()](Settings& settings) {
        settings.as<RaySettings>().highlight = name;
    });
}

void WallTable::showPeak(const WallEntry& entry) {
    apply("peak", [&](Settings& settings) {
        auto& rays = settings.as<RaySettings>();
        rays.view = RayView::Walls;
        rays.peaks = true;
        if (const WallPeak* peak = peakOf(entry))
            rays.camera = turnedToFace(rays.camera, detail().geometry->mesh.faces[peak->face].normal);
    });
}

const WallEntry* WallTable::removable() const {
    if (!isReady() || selectedItems().empty() || currentRow() < 0 || currentRow() >= std::ssize(entries_))
        return nullptr;
    const WallEntry& entry = entries_[currentRow()];
    return entry.role == WallEntry::Role::Missing || !entry.condition(own()).isEmpty() ? &entry : nullptr;
}

void WallTable::removeCurrent() {
    if (const WallEntry* entry = removable())
        apply("removal of a wall",
              [&](Settings& settings) { entry->remove(settings.as<RaySettings>(), *detail().geometry); });
}

} // namespace warpfield
