#include "engine/run/refinement_report.h"

#include "engine/core/text.h"
#include "engine/formats/json.h"

#include <cmath>

namespace warpfield {
namespace {

std::vector<double> asNumbers(const std::vector<int>& sides) {
    return {sides.begin(), sides.end()};
}

QString answerText(double value, int digits) {
    return std::isnan(value) ? "–" : QString::number(value == 0 ? 0 : value, 'g', digits);
}

QString shareText(double share) {
    constexpr double smallest = 1e-5;
    if (std::isnan(share))
        return "–";
    return share > 0 && share < smallest ? "< 0.001%" : roundedText(100 * share) + '%';
}

Quantities quantitiesOfAnswer(const Refinement::Answer& answer) {
    return {{"quantity", answer.name},   {"coarse", answer.coarse}, {"fine", answer.fine},
            {"change", answer.change()}, {"share", answer.share()}, {"unit", answer.unit}};
}

} // namespace

Table tableOf(const Refinement& refinement) {
    Table table{QString("From %1 to %2 points")
                    .arg(coordinatesText(asNumbers(refinement.coarseSides), " × "),
                         coordinatesText(asNumbers(refinement.fineSides), " × ")),
                {"Answer", "Coarse", "Fine", "Change", "Share"},
                {}};
    const auto carriesNoHeat = [](const Refinement::Answer& answer) {
        return answer.name.startsWith("heat_flow_") && answer.coarse == 0 && answer.fine == 0;
    };
    for (const Refinement::Answer& answer : refinement.answers)
        if (!carriesNoHeat(answer))
            table.rows.push_back({headingWithUnit(answer.name, answer.unit), answerText(answer.coarse, 7),
                                  answerText(answer.fine, 7), answerText(answer.change(), 3),
                                  shareText(answer.share())});
    return table;
}

QString summaryOf(const Refinement& refinement) {
    const Refinement::Answer* most = nullptr;
    for (const Refinement::Answer& answer : refinement.answers)
        if (answer.share() > (most != nullptr ? most->share() : 0))
            most = &answer;
    const QString meaning = "A share is of the largest heat flow, or of the range of temperatures.";
    return most == nullptr ? meaning
                           : QString("The largest share is %1, for %2. %3")
                                 .arg(shareText(most->share()), most->name, meaning);
}

QString toText(const Refinement& refinement) {
    Table table = tableOf(refinement);
    table.rows.insert(table.rows.begin(), table.headers);
    qsizetype nameWidth = 0;
    for (const QStringList& row : table.rows)
        nameWidth = std::max(nameWidth, row.front().size());
    QString text = table.title + ":\n";
    for (const QStringList& row : table.rows) {
        text += "  " + row.front().leftJustified(nameWidth);
        for (const QString& cell : row.mid(1))
            text += cell.rightJustified(15);
        text += '\n';
    }
    return text + summaryOf(refinement) + '\n';
}

QJsonObject toJson(const Refinement& refinement) {
    QJsonArray answers;
    for (const Refinement::Answer& answer : refinement.answers)
        answers << toJson(quantitiesOfAnswer(answer));
    QJsonObject object = toJson(Quantities{{"coarse_size", asNumbers(refinement.coarseSides)},
                                           {"fine_size", asNumbers(refinement.fineSides)}});
    object["answers"] = answers;
    object["warnings"] = toJson(refinement.warnings);
    return object;
}

void writeCsv(const Refinement& refinement, CsvWriter& csv) {
    csv.header(quantitiesOfAnswer({}).names());
    for (const Refinement::Answer& answer : refinement.answers) {
        for (const Quantity& cell : quantitiesOfAnswer(answer))
            csv.value(cell);
        csv.endRow();
    }
}

} // namespace warpfield
