#include "engine/teaching/lab/study.h"

#include "engine/core/meanings.h"
#include "engine/teaching/lab/study_row.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

bool isMostlySingle(const Parameter& row) {
    return !row.value.joinsRepeats || row.value.isField;
}

struct Combination {
    Settings settings;
    QStringList values;
    QString name;     ///< "size 33, launch graph"
    QString obstacle; ///< Empty if it can run.
};

/// A comma within brackets belongs to a formula, and one within quotes before an equals sign to a name.
QStringList splitAtCommas(const QString& text) {
    static const QRegularExpression quotedName(R"((?<![^,;\s])(["'])(?:\\.|[^\\])*?\1(?=\s*=))");
    QStringList parts(1);
    int depth = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter = text[at];
        if (letter == '"' || letter == '\'') {
            const QRegularExpressionMatch name = quotedName.match(
                text, at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
            if (name.hasMatch()) {
                parts.back() += name.captured();
                at = name.capturedEnd() - 1;
                continue;
            }
        }
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (letter == ',' && depth == 0)
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    return parts;
}

Combination combine(const Study& study, qint64 number) {
    Combination found{study.base};
    for (std::size_t axis = study.axes.size(); axis-- > 0;) {
        const QStringList& values = study.axes[axis].values;
        found.values.prepend(values[number % values.size()]);
        number /= values.size();
    }
    // In the table's order, since one setting may undo another: a new mesh brings its own data.
    QStringList names(found.values.size());
    for (const Parameter& row : parameters(study.base)) {
        if (study.given.contains(row.key) && row.value.editor == Editor::Text && isMostlySingle(row))
            setValue(found.settings, row.key, row.value.format(study.base));
        for (int axis = 0; axis < names.size(); ++axis)
            if (row.key == study.axes[axis].key) {
                const QString named = found.values[axis];
                const QString run = study.standIn ? study.standIn(study.axes[axis], named) : named;
                setValue(found.settings, row.key, run);
                if (run == named &&
                    (row.value.editor == Editor::Slider || row.value.editor == Editor::Choice))
                    found.values[axis] = valueText(found.settings, row.key);
                names[axis] = row.key + ' ' + found.values[axis];
            }
    }
    found.name = names.join(", ");
    try {
        checkObstacles(found.settings);
    } catch (const InputError& error) {
        found.obstacle = error.what();
    }
    return found;
}

std::vector<Combination> combinations(const Study& study) {
    constexpr qint64 mostRuns = 10'000;
    qint64 count = 1;
    for (const Axis& axis : study.axes) {
        if (std::ranges::count(study.axes, axis.key, &Axis::key) > 1)
            refuse(QString("%1 is swept twice. Name all its values in one sweep.").arg(axis.key));
        count *= axis.values.size();
        if (count > mostRuns)
            refuse(QString("A sweep is limited to %1 runs.").arg(countText(mostRuns)));
    }
    std::vector<Combination> all;
    QSet<std::pair<int, QString>> runnable;
    for (qint64 number = 0; number < count; ++number) {
        const Combination& next = all.emplace_back(combine(study, number));
        for (int axis = 0; next.obstacle.isEmpty() && axis < next.values.size(); ++axis)
            runnable.insert({axis, next.values[axis]});
    }
    for (const Combination& each : all)
        for (int axis = 0; axis < each.values.size(); ++axis)
            if (!runnable.contains({axis, each.values[axis]}))
                refuse(each.obstacle);
    return all;
}

/// "size 64", and so on, for the settings that bear on speed and are not in `except`.
QStringList speedSettings(const Settings& settings, const QStringList& except) {
    QStringList parts;
    for (const LabPresets presets = settings.type->lab(settings); const QString& key : presets.speedKeys)
        if (!except.contains(key) && parameter(settings, key).mattersTo(settings))
            parts << key + ' ' + valueText(settings, key);
    return parts;
}

StudyTable emptyTable(const Study& study) {
    StudyTable table{.type = study.base.type, .title = study.base.title};
    for (const Axis& axis : study.axes)
        table.varied << axis.key;
    table.columns = table.varied;
    table.conditions = speedSettings(study.base, table.varied).join(", ");
    table.warning = table.varied.contains("mistake") ? QString() : mistakeNotice(study.base);
    return table;
}

} // namespace

Axis parseAxis(const Settings& settings, const QString& text) {
    if (!text.contains('='))
        refuse(
            QString("A sweep names a setting and its values, as in size=33,65,129, not \"%1\".").arg(text));
    const Parameter& row = parameter(settings, text.section('=', 0, 0).trimmed().toLower());
    const QString list = text.section('=', 1);
    const bool semicolons = list.contains(';') && isMostlySingle(row);
    static const QRegularExpression decimalComma(R"(\d,0\d)");
    if (!semicolons && !list.contains('(') && list.contains(decimalComma))
        refuse(
            QString(
                "The commas in \"%1\" are ambiguous. Write decimal points, or semicolons between the values.")
                .arg(list));
    Axis axis{row.key, {}};
    for (const QString& value : semicolons ? list.split(';') : splitAtCommas(list))
        if (!value.trimmed().isEmpty())
            axis.values << value.trimmed();
    if (axis.values.empty())
        refuse(QString("The sweep of %1 has no values.").arg(row.key));
    return axis;
}

QString speedKey(const Settings& settings) {
    QStringList parts = speedSettings(settings, {});
    if (settings.type->lab(settings).speedDependsOnScene)
        parts << "scene " + settings.scene;
    return parts.join(", ") + ", mistake " + valueText(settings, "mistake");
}

StudyTable runStudy(const Study& study, const Progress& progress,
                    const std::function<void(const StudyTable&)>& grown) {
    const std::vector<Combination> all = combinations(study);
    StudyTable table = emptyTable(study);
    RowMaker maker(study);
    try {
        for (const Combination& next : all) {
            const Progress ofThisRun = [&](const char*, double part) {
                const auto done = static_cast<double>(&next - all.data());
                progress(qUtf8Printable(next.name), (done + part) / static_cast<double>(all.size()));
            };
            if (!next.obstacle.isEmpty()) {
                table.skipped << QString("Left out %1. %2").arg(next.name, next.obstacle);
                continue;
            }
            try {
                const RowMaker::Row row = maker.run(next.settings, ofThisRun);
                table.add(next.values, row.cells, row.appended, speedKey(next.settings));
                for (const Warning& warning : row.warnings)
                    table.doubts.push_back(
                        {warning.code, QString("With %1: %2").arg(next.name, warning.text)});
                if (grown)
                    grown(table);
            } catch (
                const InputError& error) { // Such as a size beyond the memory. The other runs still count.
                table.refused << QString("Could not run %1. %2").arg(next.name, error.what());
            }
        }
    } catch (const Cancelled&) {
        table.stopped = true;
    }
    if (table.rows.empty() && !table.refused.empty())
        refuse(table.refused.front());
    table.fitOrders();
    return table;
}

} // namespace warpfield
