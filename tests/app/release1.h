// What the suites that guard release 1 share. They know the program only from outside, and let it add keys,
// flags, columns and lines. tests/data/release-1/README.md describes their data.
#pragma once

#include "tests/support/program.h"

#include <QDir>
#include <QDirIterator>
#include <QJsonArray>
#include <QTemporaryDir>

#include <toml++/toml.h>

#include <sstream>

namespace warpfield::test::release1 {

/// The folder of a copy of the data, for the program to read.
inline QString data(const QString& name = {}) {
    static const QTemporaryDir copy;
    if (QDir(copy.path()).isEmpty()) {
        const QDir resources(":/data/release-1");
        for (QDirIterator files(resources.path(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = copy.filePath(resources.relativeFilePath(files.next()));
            QDir().mkpath(QFileInfo(path).path());
            writeFile(path, contentsOf(files.filePath()));
        }
    }
    return copy.filePath(name);
}

inline QStringList linesOf(const QString& path) {
    return QString(contentsOf(path)).split('\n', Qt::SkipEmptyParts);
}

inline QJsonObject jsonOf(const QString& path) {
    return QJsonDocument::fromJson(contentsOf(path)).object();
}

/// Gives a test the column "name", with a row for each entry in a folder of the data that fits `pattern`.
inline void addRowsFor(const QString& folder, const QString& pattern) {
    QTest::addColumn<QString>("name");
    const QFileInfoList entries =
        QDir(data(folder)).entryInfoList({pattern}, QDir::AllEntries | QDir::NoDotAndDotDot);
    QVERIFY(!entries.empty());
    for (const QFileInfo& entry : entries)
        QTest::newRow(qPrintable(entry.baseName())) << entry.baseName();
}

/// Runs the program as on a machine without a GPU, which is where the data were made.
inline Outcome runWithoutGpu(const QString& arguments, const QString& folder = data()) {
    return runProgram(arguments, folder, {"CUDA_VISIBLE_DEVICES=-1"});
}

/// The keys of `then`, nested ones too, that `now` lacks or holds with another type. Null stood for "not
/// known", and may become anything. Each element of an array needs one with its keys, in any place.
inline QStringList lostKeys(const QJsonValue& then, const QJsonValue& now, const QString& path = {}) {
    if (now.isUndefined())
        return {path + " is missing"};
    if (!then.isNull() && then.type() != now.type())
        return {path + " has another type"};
    QStringList lost;
    const QJsonObject object = then.toObject();
    for (const QString& key : object.keys())
        lost << lostKeys(object[key], now[key], path + '/' + key);
    const QJsonArray elements = now.toArray();
    for (const QJsonValue element : then.toArray())
        if (std::none_of(elements.begin(), elements.end(),
                         [&](const QJsonValue& other) { return lostKeys(element, other).empty(); }))
            lost << lostKeys(element, elements.at(0), path + "[]");
    lost.removeDuplicates();
    return lost;
}

/// The keys of one scene file that have another value, or none, in a second one. The mesh may have moved.
inline QStringList changedSettings(const QString& thenPath, const QString& nowPath) {
    const toml::table then = toml::parse(contentsOf(thenPath).toStdString());
    const toml::table now = toml::parse(contentsOf(nowPath).toStdString());
    const auto spelled = [](const toml::table& scene, std::string_view key) {
        std::ostringstream text;
        text << scene[key];
        return QString::fromStdString(text.str()).section('/', key == "mesh" ? -1 : 0);
    };
    QStringList changed;
    for (const auto& [key, value] : then)
        if (spelled(then, key) != spelled(now, key))
            changed << QString("%1 was %2, and is %3").arg(key.data(), spelled(then, key), spelled(now, key));
    return changed;
}

/// The keys among `keys` that `then` has, and that have another value in `now`.
inline QStringList changedValues(const QJsonValue& then, const QJsonValue& now, const QStringList& keys) {
    QStringList changed;
    for (const QString& key : keys)
        if (!then[key].isUndefined() && then[key] != now[key])
            changed << QString("%1 was %2, and is %3")
                           .arg(key, then[key].toVariant().toString(), now[key].toVariant().toString());
    return changed;
}

/// Whether a CSV table starts with the columns of `then`. The mark of a broken run must stay the last one.
inline bool keepsColumns(const QByteArray& then, const QByteArray& now) {
    QByteArray before = then.left(then.indexOf('\n'));
    const QByteArray after = now.left(now.indexOf('\n'));
    const char separator = before.contains(';') ? ';' : ',';
    if (const QByteArray mark = separator + QByteArray("broken_on_purpose"); before.endsWith(mark)) {
        if (!after.endsWith(mark))
            return false;
        before.chop(mark.size());
    }
    return (after + separator).startsWith(before + separator);
}

} // namespace warpfield::test::release1

/// Fails with the list of faults, if there is any.
#define VERIFY_NONE(faults)                                                                                  \
    do {                                                                                                     \
        const QStringList& found = (faults);                                                                 \
        QVERIFY2(found.empty(), qPrintable(found.join("; ")));                                               \
    } while (false)
