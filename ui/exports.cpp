#include "ui/exports.h"

#include "ui/figure.h"

namespace warpfield {

QStringList exportFormats(Kind kind) {
    return fieldFormats(kind) << "png";
}

void exportField(const Session& session, OutputFile& file) {
    if (file.format() == "png")
        drawFigure(session).save(&file.device(), "png");
    else
        session.simulation().writeField(file.device(), file.format());
    file.commit();
}

void exportHistory(const Session& session, OutputFile& file) {
    session.simulation().history().writeCsv(file.device());
    file.commit();
}

} // namespace warpfield
