#include "ui/export/exports.h"

#include "engine/core/text.h"
#include "ui/export/figures.h"

namespace warpfield {

QSize parsePictureSize(const QString& text) {
    const QStringList sides = splitDimensions(text);
    if (sides.size() > 2)
        refuse(QString("\"%1\" is neither a width, such as 1600, nor a size, such as 1600x900").arg(text));
    const auto side = [&](int index) { return static_cast<int>(parseWhole(sides[index], 64, 16384)); };
    return {side(0), sides.size() == 2 ? side(1) : 0};
}

QStringList exportFormats(const Settings& settings) {
    return settings.type->dataFormats + pictureFormats;
}

void exportField(const Run& run, OutputFile& file, const ExportOptions& options) {
    if (pictureFormats.contains(file.format()))
        writePicture(fieldDrawing(run), file, options.pixels);
    else
        writeFieldData(run, file);
}

void exportBareField(const Run& run, OutputFile& file, const ExportOptions& options) {
    file.device().write(
        encodePng(bareField(run, options.pixels.width() > 0 ? options.pixels.width() : 1024)));
    file.commit();
}

void exportAnswers(const Run& run, OutputFile& file, const ExportOptions& /*options*/) {
    writeAnswersCsv(run, run.results(run.session.withOwnProbes({})), file);
}

void exportHistory(const Run& run, OutputFile& file, const ExportOptions& options) {
    if (pictureFormats.contains(file.format()))
        writePicture(historyDrawing(run), file, options.pixels);
    else
        writeHistoryCsv(run, file);
}

} // namespace warpfield
