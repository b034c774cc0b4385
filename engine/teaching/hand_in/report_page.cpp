#include "engine/teaching/hand_in/report_page.h"

#include "engine/core/devices.h"
#include "engine/formats/csv_writer.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QUrl>

namespace warpfield {
namespace {

constexpr auto pageFrame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1</title>
<style>
body { color: #1c2028; font: 16px/1.45 system-ui, sans-serif; margin: 2em auto; max-width: 52em; padding: 0 1em; }
h2 { border-bottom: 1px solid #d0d4dc; font-size: 1.15em; margin-top: 1.6em; }
img { display: block; margin: 1em auto; max-height: 40em; max-width: 100%; }
table { border-collapse: collapse; }
td:last-child { overflow-wrap: anywhere; }
td, th { padding: 0.15em 1.5em 0.15em 0; text-align: left; vertical-align: top; }
pre { background: #f3f4f7; overflow-wrap: anywhere; padding: 0.7em; white-space: pre-wrap; }
mark, strong { display: block; margin: 0.3em 0; padding: 0.5em 0.8em; }
mark { background: #ffe3a3; color: inherit; }
strong { background: #b3261e; color: white; }
</style>
</head>
<body>
<h1>%1</h1>
%2</body>
</html>
)";

/// All text reaches the page through here, so none of it can turn into markup.
QString element(const QString& tag, const QString& text) {
    return QString("<%1>%2</%1>\n").arg(tag, (tag == "pre" ? text : oneLine(text)).toHtmlEscaped());
}

QString section(const Table& table) {
    const auto row = [](const QString& tag, const QStringList& cells) {
        QString html;
        for (const QString& cell : cells)
            html += element(tag, cell).trimmed();
        return cells.empty() ? QString() : "<tr>" + html + "</tr>\n";
    };
    QString html = element("h2", table.title) + "<table>\n" + row("th", table.headers);
    for (const QStringList& cells : table.rows)
        html += row("td", cells);
    return table.rows.empty() ? QString() : html + "</table>\n";
}

Table resultsTable(const Frame& frame, const Results& results) {
    Table table{"Results", {}, {}};
    for (const Readout& readout : frame.readouts)
        table.rows.push_back({readout.label, readout.value});
    if (std::ranges::count(frame.readouts, "Time in all", &Readout::label) == 0)
        table.rows.push_back({"Time in all", durationText(results.quantities.number("seconds"))});
    if (results.quantities.hasNumber("error_estimate"))
        table.rows.push_back(
            {"Distance from the solution", roundedText(results.quantities.number("error_estimate"))});
    table.rows.push_back({"Checksum", results.quantities.text("checksum")});
    return table;
}

Table answersTable(const Results& results) {
    Table table{"Answers", {"Quantity", "Value", "Unit"}, {}};
    for (const Quantity& answer : results.grouped())
        if (answer.isNumber())
            table.rows.push_back({answer.name, QString::number(answer.number(), 'g', 7), answer.unit});
    return table;
}

Table probeTable(const Results& results) {
    Table table{"Probes", {}, {}};
    for (const ProbeResult& probe : results.probes) {
        const Quantities found = probe.quantities.withErrorsApart().sortedByName();
        table.headers = QStringList("at");
        QStringList& row = table.rows.emplace_back(QStringList(coordinatesText(probe.at, ", ")));
        for (const Quantity& quantity : found) {
            table.headers << headingWithUnit(quantity.name, quantity.unit);
            row << QString::number(quantity.number(), 'g', 7);
        }
    }
    return table;
}

Table settingsTable(const Settings& settings) {
    constexpr int longest = 400; // A long drawing is whole in the scene file.
    Table table{"Settings", {"Setting", "Key", "Value"}, {}};
    for (const Parameter& row : parameters(settings)) {
        if (row.effect <= Effect::View || !row.mattersTo(settings) || row.value.readsFile)
            continue;
        if (const QString value = row.value.format(settings); !value.isEmpty())
            table.rows.push_back(
                {row.label, row.key, value.size() > longest ? value.left(longest) + "…" : value});
    }
    return table;
}

Table hardwareTable(const Session& session) {
    return {"Hardware",
            {},
            {{"Computed on", describeProcessor(session.processor(), session.settings().threads)},
             {"System", QSysInfo::prettyProductName() + ", " + QSysInfo::currentCpuArchitecture()},
             {"Program", ("Warpfield " + QCoreApplication::applicationVersion()).trimmed()},
             {"Date", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)}}};
}

} // namespace

ReportPage::ReportPage(const Run& run, const Results& results, const QString& command)
    : title_(run.session.settings().title) {
    const Simulation& simulation = run.session.simulation();
    const std::vector<Warning> marks = run.marks();
    for (const Warning& warning : results.warnings)
        summary_ += element(std::ranges::count(marks, warning) > 0 ? "strong" : "mark", warning.text);
    summary_ += element("p", simulation.caption() + ". " + simulation.outcome());

    const Frame frame = run.frame();
    details_ =
        section(resultsTable(frame, results)) + section(answersTable(results)) + section(probeTable(results));
    for (const Table& table : frame.tables)
        details_ += section(table);
    for (const Attachment& attachment : simulation.attachments())
        details_ += element("h2", attachment.name) + element("pre", attachment.text);
    details_ +=
        section(settingsTable(frame.settings)) + section(hardwareTable(run.session)) +
        element("h2", "Reproduce it") + element("pre", command) +
        element("p", "This prints the checksum above, from any directory. The file scene.toml in this "
                     "folder holds the same settings: if the command names it and the folder has "
                     "moved, give its new path.");
}

void ReportPage::addPicture(const QString& description, const QByteArray& png) {
    pictures_ += QString("<img alt=\"%1\" src=\"data:image/png;base64,%2\">\n")
                     .arg(description.toHtmlEscaped(), QString(png.toBase64()));
}

QByteArray ReportPage::html(const QStringList& files) const {
    QString list = element("h2", "Files") + "<ul>\n";
    for (const QString& file : files)
        list += QString("<li><a href=\"%1\">%2</a></li>\n")
                    .arg(QString(QUrl::toPercentEncoding(file)), file.toHtmlEscaped());
    return QString(pageFrame)
        .arg(oneLine(title_).toHtmlEscaped(), summary_ + pictures_ + details_ + list + "</ul>\n")
        .toUtf8();
}

} // namespace warpfield
