#include "engine/run/data_files.h"

#include "engine/core/parameters.h"
#include "engine/formats/csv_files.h"
#include "engine/formats/npy.h"
#include "engine/formats/output_file.h"
#include "engine/formats/vtk.h"

#include <QDir>

namespace warpfield {
namespace {

/// The view factors follow the flux, where scripts have always found them. A point takes three columns.
std::vector<Quantity> wallColumns(const Quantities& wall, const Quantities& factors) {
    std::vector<Quantity> columns;
    for (const Quantity& quantity : wall.withErrorsApart()) {
        if (const auto* point = std::get_if<std::vector<double>>(&quantity.value))
            for (char axis = 'x'; const double coordinate : *point)
                columns.push_back({quantity.name + '_' + axis++, coordinate});
        else
            columns.push_back(quantity);
        if (quantity.name == "flux_error")
            for (const Quantity& factor : factors)
                columns.push_back({"view factor to " + factor.name, factor.value});
    }
    return columns;
}

template <typename Data>
void commitAsCsv(const Data& data, const Run& run, OutputFile& file) {
    CsvWriter csv = file.csv(run.markNames());
    writeCsv(data, csv);
    file.commit();
}

} // namespace

void writeFieldData(const Run& run, OutputFile& file) {
    const Dataset dataset = run.session.simulation().dataset();
    if (file.format() == "csv")
        return commitAsCsv(dataset, run, file);
    if (file.format() == "npy")
        writeNpy(dataset, file.device());
    else
        writeVtk(dataset, file.device(), run.warning());
    file.commit();
}

void writeHistoryCsv(const Run& run, OutputFile& file) {
    commitAsCsv(run.session.simulation().history(), run, file);
}

void writeWallsCsv(const Run& run, OutputFile& file) {
    Results results = run.session.uncheckedResults({}, {});
    const std::vector<ResultTable::Row>& walls = results.tables["walls"].rows;
    const std::vector<ResultTable::Row>& factors = results.tables["view_factors"].rows;

    CsvWriter csv = file.csv(run.markNames());
    for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        const std::vector<Quantity> columns =
            wallColumns(walls[wall].quantities, factors.empty() ? Quantities() : factors[wall].quantities);
        if (wall == 0) {
            QStringList header("wall");
            for (const Quantity& column : columns)
                header << column.name;
            csv.header(header);
        }
        csv.text(walls[wall].name);
        for (const Quantity& column : columns)
            csv.value(column);
        csv.endRow();
    }
    file.commit();
}

void writeFacesCsv(const Run& run, OutputFile& file) {
    commitAsCsv(run.session.simulation().faces(), run, file);
}

bool hasProfile(const Settings& settings) {
    // A plate's profile is only a plot.
    return settings.type->hasWalls && valueText(settings, "profile") != "none";
}

void writeProfileCsv(const Run& run, OutputFile& file) {
    const std::vector<ResultTable::Row> points = run.session.uncheckedResults({}, {}).tables["profile"].rows;
    CsvWriter csv = file.csv(run.markNames());
    if (!points.empty())
        csv.header(points.front().quantities.withErrorsApart().names());
    for (const ResultTable::Row& point : points) {
        for (const Quantity& quantity : point.quantities.withErrorsApart())
            csv.value(quantity);
        csv.endRow();
    }
    file.commit();
}

void writeAnswersCsv(const Run& run, const Results& results, OutputFile& file) {
    commitAsCsv(results.answers(), run, file);
}

void writeTimingCsv(const Run& run, OutputFile& file) {
    CsvWriter csv = file.csv(run.markNames());
    writeTimings(std::array{run.frame().timing}, csv);
    file.commit();
}

void writeAttachments(const Run& run, const QString& folder) {
    for (const Attachment& attachment : run.session.simulation().attachments())
        writeWholeFile(QDir(folder).filePath(attachment.name), attachment.text.toUtf8());
}

void writeTimings(std::span<const Timing> timings, CsvWriter& csv) {
    csv.header({"setting", "seconds_per_step", "rate", "rate_unit"});
    for (const Timing& timing : timings) {
        csv.text(timing.note.isEmpty() ? timing.setting
                                       : QString("%1 (%2)").arg(timing.setting, timing.note));
        for (const double value : {timing.secondsPerStep, timing.rate})
            csv.numeral(timing.secondsPerStep > 0 ? exactText(value) : QString());
        csv.text(timing.rateUnit);
        csv.endRow();
    }
}

} // namespace warpfield
