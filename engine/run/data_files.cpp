#include "engine/run/data_files.h"

#include "engine/formats/csv_files.h"
#include "engine/formats/npy.h"
#include "engine/formats/vtk.h"

#include <QDir>

namespace warpfield {

void writeFieldData(const Run& run, OutputFile& file) {
    const Dataset dataset = run.session.simulation().dataset();
    if (file.format() == "csv") {
        CsvWriter csv = file.csv(run.markNames());
        writeCsv(dataset, csv);
    } else if (file.format() == "npy") {
        writeNpy(dataset, file.device());
    } else {
        writeVtk(dataset, file.device(), run.warning());
    }
    file.commit();
}

void writeHistoryCsv(const Run& run, OutputFile& file) {
    CsvWriter csv = file.csv(run.markNames());
    writeCsv(run.session.simulation().history(), csv);
    file.commit();
}

void writeWallsCsv(const Run& run, OutputFile& file) {
    Results results = run.session.uncheckedResults({}, {});
    const std::vector<ResultTable::Row>& walls = results.tables["walls"].rows;
    const std::vector<ResultTable::Row>& factors = results.tables["view_factors"].rows;

    QStringList header("wall");
    if (!walls.empty())
        header += walls.front().quantities.withErrorsApart().names();
    for (const ResultTable::Row& to : factors)
        header << "view factor to " + to.name;
    CsvWriter csv = file.csv(run.markNames());
    csv.header(header);

    for (std::size_t wall = 0; wall < walls.size(); ++wall) {
        csv.text(walls[wall].name);
        for (const Quantity& quantity : walls[wall].quantities.withErrorsApart())
            csv.value(quantity);
        if (!factors.empty())
            for (const Quantity& factor : factors[wall].quantities)
                csv.value(factor);
        csv.endRow();
    }
    file.commit();
}

void writeAnswersCsv(const Run& run, const Results& results, OutputFile& file) {
    CsvWriter csv = file.csv(run.markNames());
    writeCsv(results.answers(), csv);
    file.commit();
}

void writeTimingCsv(const Run& run, OutputFile& file) {
    CsvWriter csv = file.csv(run.markNames());
    writeTimings(std::array{run.frame().timing}, csv);
    file.commit();
}

void writeAttachments(const Run& run, const QString& folder) {
    for (const Attachment& attachment : run.session.simulation().attachments()) {
        OutputFile file(QDir(folder).filePath(attachment.name), {QFileInfo(attachment.name).suffix()});
        file.device().write(attachment.text.toUtf8());
        file.commit();
    }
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
