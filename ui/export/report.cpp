#include "ui/export/report.h"

#include "engine/formats/output_file.h"
#include "engine/run/replay.h"
#include "ui/export/figures.h"

namespace warpfield {

void Report::take(const Record& record, const Study& study) {
    record_ = record;
    attempt_ = {record.kind, study.base.type, choicesOf(study.base, study.axes), record.figures};
}

void Report::putPicture(const QString& name, const QString& description, const Drawing& drawing) {
    const QByteArray png = encode(drawing, "png", options_.pixels);
    writeWholeFile(draft_.files().filePath(name + ".png"), png);
    writeWholeFile(draft_.files().filePath(name + ".pdf"), encode(drawing, "pdf", options_.pixels));
    record_.page.addPicture(description, png);
}

void Report::gather(const Run& run, const RunRequest& request, const Progress& progress) {
    take(draft_.keepRun(run, request, options_.csv, progress), {run.settings()});
    progress("Drawing the field", qQNaN());
    putPicture("field", "The field", fieldDrawing(run));
    plot_ = historyDrawing(run);
    progress("Drawing the history", qQNaN());
}

void Report::gather(const Settings& scene, const RunRequest& request, const Progress& progress) {
    Session session(scene, progress);
    session.requireRunnable();
    for (const Probe& probe : request.probes)
        session.simulation().checkProbe(probe);
    session.watch(request.probes);
    runUntil(session, unlimitedSteps, [&] {
        progress(qUtf8Printable("Running again: " + session.simulation().position()),
                 session.simulation().progress());
    });
    gather(Run{session}, request, progress);
}

void Report::gather(const FinishedSweep& sweep) {
    plot_ = labDrawing(plotOf(sweep.table, sweep.column));
    draft_.keepScene(sweep.study.base, sweep.study.axes);
    take(recordSweep(sweep.study, sweep.table, sweep.column, {draft_.files(), options_.csv}), sweep.study);
}

void Report::gather(const FinishedRace& race) {
    plot_ = labDrawing(race.plot);
    draft_.keepScene(race.study.base, race.study.axes);
    take(race.record, race.study);
}

void Report::gather(const Drawing& plot) {
    plot_ = plot;
    record_ = recordPlot(plot.title, plot.caption);
    attempt_ = {record_.kind};
}

void Report::finish(const std::optional<LessonTask>& task) {
    if (record_.kind == "run")
        putPicture("history", "The history of the run", plot_);
    else
        putPicture(record_.kind, "The " + record_.kind, plot_);
    draft_.commit(record_, task ? shortfallOf(*task, attempt_) : QString());
}

} // namespace warpfield
