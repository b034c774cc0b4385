#include "engine/simulations/enclosure/gas.h"

#include "engine/core/text.h"
#include "engine/simulations/enclosure/wall_text.h"

#include <QRegularExpression>

#include <cmath>

namespace warpfield {
namespace {

double valueOf(const MeshData& data, std::size_t rawIndex) {
    return rawIndex < data.values.size() ? data.values[rawIndex] : std::nan("");
}

/// "Gas_Temperature [K]" becomes "gastemperature". Any unit but ours stays, and so matches nothing.
QString bareDataName(QString name) {
    static const QRegularExpression trimmings(R"([\[(]\s*(k|1/m|m\^?-1)\s*[\])]$|[\s_-])");
    return name.remove(trimmings);
}

/// The arrays that go by one of `names`, the best match first.
std::vector<const MeshData*> arraysNamed(const std::map<QString, MeshData>& arrays,
                                         const QStringList& names) {
    std::vector<const MeshData*> found;
    for (const bool exact : {true, false})
        for (const QString& name : names)
            for (const auto& [key, data] : arrays)
                if ((key == name) == exact && bareDataName(key) == bareDataName(name))
                    found.push_back(&data);
    return found;
}

QString placeName(MeshData::Place place) {
    switch (place) {
    case MeshData::Place::Nodes: return "node data";
    case MeshData::Place::Cells: return "element data";
    case MeshData::Place::Corners: return "element node data";
    }
    return {};
}

} // namespace

GasModel::GasModel(const RaySettings& settings, const Geometry& geometry) : geometry_(geometry) {
    constexpr double opaque = 1e12;
    add(settings.absorption.usual, {"absorption", &rays::Gas::absorption, opaque},
        {"absorption", "kappa", "absorption coefficient"});
    add(settings.scattering.usual, {"scattering", &rays::Gas::scattering, opaque},
        {"scattering", "scattering coefficient"});
    add(settings.temperature.usual, {"temperature", &rays::Gas::kelvin, hottestKelvin},
        {"temperature", "t", "gas temperature"});
}

void GasModel::add(const QString& setting, Property property, const QStringList& dataNames) {
    const ValueSource source = ValueSource::parse(setting);
    const std::vector<const MeshData*> arrays = arraysNamed(geometry_.data, dataNames);
    property.source = source;
    if (!source.fromMesh)
        std::ranges::copy(arrays, std::back_inserter(overridden_));
    if (source.fromMesh && !arrays.empty())
        property.data = arrays.front();
    else if (source.formula.isEmpty())
        refuse(QString("The mesh has no node or element data named %1. Give a formula.")
                   .arg(dataNames.join(" or ")));
    else
        property.formula.emplace(source.formula);
    properties_.push_back(std::move(property));
}

double GasModel::Property::checked(double value, rays::Point point) const {
    if (value >= 0 && value <= highest)
        return value;
    const QString fault = !std::isnan(value) ? QString::number(value)
                          : data != nullptr  ? "missing from the mesh file"
                                             : "not a number";
    refuse(QString("The %1 is %2 at (%3, %4, %5). It must be from 0 to %6.")
               .arg(key, fault)
               .arg(point.x)
               .arg(point.y)
               .arg(point.z)
               .arg(highest));
}

rays::Gas GasModel::at(const rays::Location& location) const {
    const rays::Mesh& mesh = geometry_.mesh;
    const rays::Point point = mesh.pointAt(location);
    rays::Gas gas;
    for (const Property& property : properties_) {
        double value = 0;
        if (property.formula)
            value = (*property.formula)(point.x, point.y, point.z);
        else if (property.data->place == MeshData::Place::Cells)
            value = valueOf(*property.data, mesh.rawCells[location.cell]);
        else
            for (int corner = 0; corner < 4; ++corner)
                value +=
                    location.weights[corner] * geometry_.valueAtCorner(*property.data, location.cell, corner);
        gas.*property.member = property.checked(value, point);
    }
    return gas;
}

std::vector<double> GasModel::meanAroundNodes(const MeshData& cellData, const Progress& progress) const {
    const rays::Mesh& mesh = geometry_.mesh;
    std::vector<double> means(mesh.nodes.size());
    for (int cell = 0; cell < std::ssize(mesh.cells); ++cell) {
        progress.count("Filling in the gas", cell, mesh.cells.size());
        const double volume = mesh.volume(cell);
        for (int corner = 0; corner < 4; ++corner)
            if (const int node = mesh.cells[cell][corner]; geometry_.nodeVolumes[node] > 0)
                means[node] += geometry_.valueAtCorner(cellData, cell, corner) * volume / 4 /
                               geometry_.nodeVolumes[node];
    }
    return means;
}

std::vector<rays::Gas> GasModel::atNodes(const Progress& progress) const {
    const rays::Mesh& mesh = geometry_.mesh;
    std::vector<rays::Gas> gas(mesh.nodes.size());
    for (const Property& property : properties_) {
        const bool onCells = property.data != nullptr && property.data->place != MeshData::Place::Nodes;
        const std::vector<double> means =
            onCells ? meanAroundNodes(*property.data, progress) : std::vector<double>();
        for (std::size_t node = 0; node < gas.size(); ++node) {
            progress.count("Filling in the gas", node, gas.size());
            const rays::Point point = mesh.nodes[node];
            const double value = property.formula ? (*property.formula)(point.x, point.y, point.z)
                                 : onCells        ? means[node]
                                                  : valueOf(*property.data, mesh.rawNodes[node]);
            gas[node].*property.member = property.checked(value, point);
        }
    }
    return gas;
}

Quantities GasModel::sources() const {
    Quantities sources;
    for (const Property& property : properties_)
        sources.set({property.key,
                     property.data == nullptr
                         ? "formula " + property.source.formula
                         : QString("%1 \"%2\"").arg(placeName(property.data->place), property.data->name)});
    return sources;
}

std::vector<Warning> GasModel::warnings() const {
    QStringList unused;
    for (const auto& [key, data] : geometry_.data)
        if (std::ranges::count(properties_, &data, &Property::data) +
                std::ranges::count(overridden_, &data) ==
            0)
            unused << data.name;
    unused << geometry_.skippedData;
    if (unused.empty())
        return {};
    QStringList origins;
    for (const Quantity& source : sources())
        origins << QString("the %1 from the %2").arg(source.name, source.text());
    return {
        {"unused-data",
         QString(
             "The mesh file's data %1 are not used: the gas takes %2. To use an array, give it one value a "
             "node or an element, and name it temperature (in K), absorption or scattering (in 1/m).")
             .arg(quotedNames(unused), origins.join(", "))}};
}

} // namespace warpfield
