// Feeds libFuzzer's inputs to the reader that WARPFIELD_FUZZ names. scripts/fuzz runs it.
//
// A reader may refuse an input with a sentence, and in no other way. What it accepts must be usable.
#include "engine/core/parameters.h"
#include "engine/formats/matrix_csv.h"
#include "engine/formats/sink.h"
#include "engine/formats/vtk.h"
#include "engine/run/scenes.h"
#include "engine/run/session.h"
#include "engine/simulations/enclosure/geometry.h"
#include "kernels/error.h"
#include "tests/fuzz/ptx.h"

#include <QFile>
#include <QTemporaryDir>

using namespace warpfield;

namespace {

/// Throws what the fuzzer does not catch.
void require(bool holds, const char* claim) {
    if (!holds)
        throw std::logic_error(claim);
}

template <typename Read>
auto readOwnOutput(const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

QString inFile(const char* name, const QByteArray& bytes) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath(name));
    require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size(), "the input can be written");
    return file.fileName();
}

/// Rays are cast in whatever tangle of cells is accepted. The content tells Gmsh's formats from VTK's.
void tryMesh(const QByteArray& bytes) {
    static Settings settings = loadScene("cube");
    setValue(settings, "mesh", inFile("mesh", bytes));
    settings = changed(settings, "emissivity=1 rays=1");
    settings.threads = 1;
    settings.launch = Launch::Stream;
    Session session(settings);
    session.runToEnd();
    Frame frame;
    session.fill({.pixels = {8, 8}}, frame);
    Sink nowhere([](QByteArrayView) {});
    writeVtk(session.simulation().dataset(), nowhere);
}

/// A CSV of points, or a mesh, is mapped onto a small box.
void tryData(const QByteArray& bytes) {
    RaySettings settings;
    settings.size = {3, 3, 3};
    settings.data = inFile("data", bytes);
    const auto box = makeGeometry(settings, {});
    for (const auto& [key, array] : box->data)
        require(array.values.size() >= box->mesh.nodes.size(), "every array covers the box");
}

void tryMatrix(const QByteArray& bytes) {
    const FixedCells cells = parseFixedCells(QString::fromUtf8(bytes));
    require(readOwnOutput([&] { return parseFixedCells(fixedCellsCsv(cells)); }).summary == cells.summary,
            "a matrix that is written reads back the same");
}

void tryScene(const QByteArray& bytes) {
    const QString path = inFile("input.toml", bytes);
    const Settings first = loadScene(path);
    saveScene(first, path);
    Settings second = readOwnOutput([&] { return loadScene(path); });
    for (const char* key : {"device", "threads", "theme", "opengl"}) // These are not saved.
        setValue(second, key, valueText(first, key));
    require(effectOfChange(first, second) == Effect::None && first.title == second.title &&
                first.hint == second.hint,
            "a scene that is saved reads back the same");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto reader = std::map<QString, void (*)(const QByteArray&)>{
        {"mesh", tryMesh},
        {"vtk", tryMesh},
        {"data", tryData},
        {"csv", tryMatrix},
        {"ptx", [](const QByteArray& bytes) { test::tryPtx(bytes.toStdString()); }},
        {"scene", tryScene}}.at(qEnvironmentVariable("WARPFIELD_FUZZ"));
    try {
        reader({data, static_cast<qsizetype>(size)});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
