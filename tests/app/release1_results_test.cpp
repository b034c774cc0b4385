// The problems of release 1 keep their answers: to the bit for Jacobi, Gauss-Seidel and SOR, within the
// tolerance for multigrid, and within the standard error for rays.
#include "tests/app/release1.h"

namespace warpfield::test::release1 {
namespace {

/// The flags that ask for the probes of `results` again.
QString probeFlags(const QJsonObject& results) {
    QString flags;
    for (const QJsonValue probe : results["probes"].toArray())
        flags += " --probe " + probe["at"].toVariant().toStringList().join(',');
    return flags;
}

QStringList outside(double margin, const QString& name, const QJsonValue& then, const QJsonValue& now) {
    if (then.isNull() ? now.isNull() : now.isDouble() && std::abs(now.toDouble() - then.toDouble()) <= margin)
        return {};
    return {QString("%1 was %2 ± %3, and is %4")
                .arg(name)
                .arg(then.toDouble())
                .arg(margin)
                .arg(now.toDouble(NAN))};
}

QStringList changesOfMultigrid(const QJsonObject& then, const QJsonObject& now) {
    QStringList changes = changedValues(then, now, {"converged", "ending"});
    // The scenes stop at a tolerance of 1e-10 or less. On N points a side, a smooth error can be about N²
    // times that.
    for (int index = 0; index < then["probes"].toArray().size(); ++index)
        changes << outside(1e-6 * std::max(1.0, std::abs(then["probes"][index]["value"].toDouble())),
                           "a probe", then["probes"][index]["value"], now["probes"][index]["value"]);
    return changes;
}

QStringList changesOfRays(const QJsonObject& then, const QJsonObject& now) {
    QStringList changes = changedValues(then, now, {"nodes", "cells", "rays_per_node", "lost_rays"});
    const auto compare = [&](const QString& name, const QJsonValue& before, const QJsonValue& error,
                             const QJsonValue& after) {
        // Five standard errors of the difference of two runs, and rounding where there is no noise.
        const double margin = 5 * std::sqrt(2.0) * error.toDouble() + 1e-5 * std::abs(before.toDouble());
        changes << outside(margin, name, before, after);
    };
    // Release 1 took σT⁴ as uniform in a cell. Where cells are too coarse for a flame, its answer was wrong
    // by far more than its error bars, and today's differs from it and says why.
    if (QJsonDocument(now["warnings"].toArray()).toJson().contains("changes too sharply"))
        return changes;
    compare("wall_gain", then["wall_gain"], then["wall_gain_error"], now["wall_gain"]);
    const QJsonValue probe = then["probes"][0];
    compare("the probe", probe["incident"], probe["incident_error"], now["probes"][0]["incident"]);
    for (int index = 0; index < then["walls"].toArray().size(); ++index) {
        const QJsonValue wall = then["walls"][index];
        changes << changedValues(wall, now["walls"][index], {"name"});
        compare("the area of " + wall["name"].toString(), wall["area"], 0, now["walls"][index]["area"]);
        compare("the flux of " + wall["name"].toString(), wall["flux"], wall["flux_error"],
                now["walls"][index]["flux"]);
    }
    const QStringList sighted = then["view_factors"].toObject().keys();
    for (const QString& from : sighted)
        for (const QString& to : sighted)
            compare(QString("the view factor from %1 to %2").arg(from, to), then["view_factors"][from][to],
                    then["view_factors_error"][from][to], now["view_factors"][from][to]);
    return changes;
}

QStringList changesOfBits(const QJsonObject& then, const QJsonObject& now) {
    return changedValues(
        then, now, {"checksum", "iterations", "converged", "ending", "omega", "launches", "mismatches"});
}

/// The cells of a CSV table under `name`. No column before it may hold a comma.
QStringList column(const QString& table, const QString& name) {
    const QStringList rows = table.split('\n', Qt::SkipEmptyParts);
    const int index = static_cast<int>(rows.value(0).split(',').indexOf(name));
    QStringList cells;
    for (const QString& row : rows.mid(1))
        cells << row.section(',', index, index).remove('"');
    return cells;
}

} // namespace

class Release1ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void aSceneKeepsItsKeysAndItsAnswer_data() { addRowsFor("scenes", "*.toml"); }

    void aSceneKeepsItsKeysAndItsAnswer() {
        QFETCH(const QString, name);
        const QJsonObject then = jsonOf(data("scenes/" + name + ".json"));
        QVERIFY(then.contains("checksum"));
        const bool multigrid =
            contentsOf(data("scenes/" + name + ".toml")).contains("solver = \"multigrid\"");
        const auto changes = multigrid               ? changesOfMultigrid
                             : then.contains("rays") ? changesOfRays
                                                     : changesOfBits;
        for (const Processor processor : processors()) {
            // What a kernel without a guard does is up to the device.
            if (processor != Processor::Cpu && then.contains("broken_on_purpose"))
                continue;
            const Outcome outcome =
                runProgram(QString("run scenes/%1.toml --json --device %2").arg(name, nameOf(processor)) +
                               probeFlags(then),
                           data());
            VERIFY_DONE(outcome);
            QCOMPARE(outcome.json().value("device").toString(), nameOf(processor));
            VERIFY_NONE(lostKeys(then, outcome.json()));
            VERIFY_NONE(changedValues(then, outcome.json(), {"scene", "mistake", "broken_on_purpose"}));
            VERIFY_NONE(changes(then, outcome.json()));
        }
    }

    /// The number is from release 1, on this finer mesh. The allowance is for the second order of the cells.
    void aFlameThatTheCellsResolveKeepsItsAnswer() {
        const Outcome outcome =
            runProgram("run scenes/furnace.toml --size 25x13x17 --rays 64 --json", data());
        VERIFY_DONE(outcome);
        VERIFY_NEAR(outcome.json().value("wall_gain").toDouble(), 2085487,
                    4 * std::sqrt(2) * 4626 + 0.005 * 2085487);
    }

    void relaxationKeepsItsChecksums_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QStringList>("checksums");
        const QStringList lines = linesOf(data("checksums.txt"));
        QVERIFY(!lines.empty());
        for (const Processor processor : processors())
            for (const QString& line : lines) {
                const QString arguments = line.section(" | ", 1) + " --device " + nameOf(processor);
                QTest::newRow(qPrintable(arguments)) << arguments << line.section(" | ", 0, 0).split(' ');
            }
    }

    void relaxationKeepsItsChecksums() {
        QFETCH(const QString, arguments);
        QFETCH(const QStringList, checksums);
        const Outcome outcome = runProgram(arguments, data());
        VERIFY_DONE(outcome);
        QCOMPARE(column(outcome.out, "checksum"), checksums);
    }
};

WARPFIELD_SUITE(Release1ResultsTest)

} // namespace warpfield::test::release1

#include "release1_results_test.moc"
