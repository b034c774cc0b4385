#include "engine/simulations/enclosure/mesh_dataset.h"

#include "engine/simulations/enclosure/mesh/file_layout.h"

#include <cmath>
#include <numeric>

namespace warpfield {
namespace {

/// An array whose numbers are worked out all at once, when they are asked for.
template <typename Make>
Array wholeArray(const QString& name, const QString& unit, Make make) {
    return {name, unit, [make](qint64 first, qint64 count) {
                const auto values = make();
                return Numbers(std::vector(values.begin() + first, values.begin() + first + count));
            }};
}

/// Makes arrays of the means that a Transfer takes of findings.
template <typename Finding>
class MeanArrays {
public:
    MeanArrays(Transfer transfer, std::function<Finding(int)> find)
        : transfer_(std::make_shared<Transfer>(std::move(transfer))), find_(std::move(find)) {}

    [[nodiscard]] Array mean(const QString& name, const QString& unit, double Finding::*what) const {
        return wholeArray(name, unit, [*this, what] {
            return transfer_->means([&](int item) { return find_(item).*what; });
        });
    }

    [[nodiscard]] Array mean(const QString& name, const QString& unit, Uncertain Finding::*what) const {
        return wholeArray(name, unit, [*this, what] {
            return transfer_->means([&](int item) { return (find_(item).*what).value; });
        });
    }

    /// The items have rays of their own, so their errors add in quadrature.
    [[nodiscard]] Array error(const QString& name, const QString& unit, Uncertain Finding::*what) const {
        return wholeArray(name + "_error", unit, [*this, what] {
            return errorsOfMeans([&](int item) { return (find_(item).*what).error; });
        });
    }

    /// The fourth root of the mean of T⁴.
    [[nodiscard]] Array temperature(const QString& name) const {
        return wholeArray(name, "K", [*this] { return rootMeanTemperatures(); });
    }

    /// Errors go to T⁴ and back as steps and not as slopes, which would lose them near 0 K.
    [[nodiscard]] Array temperatureError(const QString& name) const {
        return wholeArray(name + "_error", "K", [*this] {
            std::vector<double> errors = errorsOfMeans([&](int item) {
                const auto [kelvin, error] = find_(item).temperature;
                return std::pow(kelvin + error, 4) - std::pow(kelvin, 4);
            });
            const std::vector<double> means = rootMeanTemperatures();
            for (std::size_t place = 0; place < errors.size(); ++place)
                if (errors[place] > 0)
                    errors[place] = std::pow(std::pow(means[place], 4) + errors[place], 0.25) - means[place];
            return errors;
        });
    }

private:
    [[nodiscard]] std::vector<double> errorsOfMeans(const std::function<double(int)>& errorOf) const {
        std::vector<double> errors =
            transfer_->sums([&](int item, double weight) { return std::pow(weight * errorOf(item), 2); });
        for (double& error : errors)
            error = std::sqrt(error);
        return errors;
    }

    [[nodiscard]] std::vector<double> rootMeanTemperatures() const {
        std::vector<double> means =
            transfer_->means([&](int item) { return std::pow(find_(item).temperature.value, 4); });
        for (double& mean : means)
            mean = std::pow(mean, 0.25);
        return means;
    }

    std::shared_ptr<const Transfer> transfer_;
    std::function<Finding(int)> find_;
};

/// `labels` come before the arrays that only some runs have, so that no column ever moves.
std::vector<Array> gasArrays(const MeanArrays<PointFinding>& gas, std::vector<Array> labels,
                             bool findsTemperature) {
    std::vector<Array> arrays{gas.mean("incident", "W/m²", &PointFinding::incident),
                              gas.error("incident", "W/m²", &PointFinding::incident),
                              gas.mean("source", "W/m³", &PointFinding::source),
                              gas.error("source", "W/m³", &PointFinding::source),
                              findsTemperature ? gas.temperature("temperature")
                                               : gas.mean("temperature", "K", &PointFinding::temperature),
                              gas.mean("absorption", "1/m", &PointFinding::absorption),
                              gas.mean("scattering", "1/m", &PointFinding::scattering)};
    std::ranges::move(labels, std::back_inserter(arrays));
    if (findsTemperature)
        arrays.push_back(gas.temperatureError("temperature"));
    return arrays;
}

std::vector<Array> wallArrays(const MeanArrays<FaceFinding>& walls) {
    return {walls.mean("flux", "W/m²", &FaceFinding::flux),
            walls.error("flux", "W/m²", &FaceFinding::flux),
            walls.mean("wall_incident", "W/m²", &FaceFinding::incident),
            walls.temperature("wall_temperature"),
            walls.temperatureError("wall_temperature"),
            walls.mean("emissivity", {}, &FaceFinding::emissivity)};
}

/// Walls go by their places, and volumes by the file's numbers.
std::vector<UnstructuredMesh::Label> labelsOf(const Geometry& geometry) {
    const QStringList walls = geometry.wallNames();
    std::vector<UnstructuredMesh::Label> labels;
    for (const QString& wall : walls)
        labels.push_back({wall, std::ssize(labels), 2});
    for (const CellGroup& volume : geometry.source->file.volumes)
        labels.push_back(
            {walls.contains(volume.name) ? volume.name + " (volume)" : volume.name, volume.number, 3});
    return labels;
}

} // namespace

Dataset meshDataset(const Findings& findings) {
    const Geometry& geometry = *findings.problem().geometry;
    const auto layout = std::make_shared<const FileLayout>(geometry);
    UnstructuredMesh mesh = layout->mesh();
    mesh.labels = labelsOf(geometry);
    if (findings.atCells())
        mesh.centroids = layout->centroids();

    Dataset dataset{.geometry = std::move(mesh), .prefersCells = findings.atCells()};
    const Array nodes = computedArray("node", {}, [&geometry](qint64 node) {
        return geometry.source->file.nodeNumber(static_cast<int>(node));
    });
    const Array cells = computedArray(
        "cell", {}, [layout](qint64 cell) { return layout->cellNumber(static_cast<int>(cell)); });
    const bool findsTemperature = findings.problem().gas.inEquilibrium();
    if (findings.atCells()) {
        const Array volumes = computedArray(
            "volume", "m³", [layout](qint64 cell) { return layout->volumeOf(static_cast<int>(cell)); });
        dataset.pointArrays = {nodes};
        dataset.cellArrays =
            gasArrays({layout->fromCells(), [findings](int cell) { return findings.cell(cell); }},
                      {cells, volumes}, findsTemperature);
    } else {
        dataset.pointArrays =
            gasArrays({layout->fromNodes(), [findings](int node) { return findings.node(node); }}, {nodes},
                      findsTemperature);
        dataset.cellArrays = {cells};
    }

    dataset.surfaceArrays =
        wallArrays({layout->fromFaces(), [findings](int face) { return findings.face(face); }});
    dataset.surfaceArrays.insert(dataset.surfaceArrays.begin(),
                                 wholeArray("wall", {}, [layout] { return layout->walls(); }));
    if (!geometry.source->file.volumes.empty())
        dataset.cellArrays.push_back(wholeArray("region", {}, [layout] { return layout->regions(); }));
    return dataset;
}

Listing faceListing(const Findings& findings) {
    const Geometry& geometry = *findings.problem().geometry;
    const rays::Mesh& mesh = geometry.mesh;
    const FileLayout layout(geometry);
    const auto order = std::make_shared<std::vector<int>>(mesh.faces.size());
    std::iota(order->begin(), order->end(), 0);
    std::ranges::stable_sort(*order, {}, [&](int face) {
        return std::pair{mesh.faces[face].wall, layout.placeOfFace(face)};
    });

    Listing listing{"wall", std::ssize(*order), [order, &mesh, names = geometry.wallNames()](qint64 row) {
                        return names[mesh.faces[(*order)[row]].wall];
                    }};
    const auto add = [&](const QString& name, const QString& unit, auto valueOf) {
        listing.columns.push_back(
            computedArray(name, unit, [order, valueOf](qint64 row) { return valueOf((*order)[row]); }));
    };
    const auto addFound = [&](const QString& name, const QString& unit, Uncertain FaceFinding::*what) {
        add(name, unit, [findings, what](int face) { return (findings.face(face).*what).value; });
        add(name + "_error", unit, [findings, what](int face) { return (findings.face(face).*what).error; });
    };
    for (int corner = 0; corner < 3; ++corner)
        add(QString("node%1").arg(corner + 1), {}, [&geometry, corner](int face) {
            return geometry.nodeTag(geometry.mesh.faces[face].corners[corner]);
        });
    for (int axis = 0; axis < 3; ++axis)
        add(QChar('x' + axis), "m", [&mesh, axis](int face) { return mesh.centre(mesh.faces[face])[axis]; });
    for (int axis = 0; axis < 3; ++axis) // Adding zero makes −0 read 0.
        add(QString('n') + QChar('x' + axis), {},
            [&mesh, axis](int face) { return mesh.faces[face].normal[axis] + 0.0; });
    add("area", "m²", [&mesh](int face) { return mesh.faces[face].area; });
    addFound("flux", "W/m²", &FaceFinding::flux);
    addFound("incident", "W/m²", &FaceFinding::incident);
    addFound("temperature", "K", &FaceFinding::temperature);
    add("emissivity", {}, [findings](int face) { return findings.face(face).emissivity; });
    return listing;
}

} // namespace warpfield
