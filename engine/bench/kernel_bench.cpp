#include "engine/bench/kernel_bench.h"

#include "engine/core/devices.h"
#include "engine/core/median_seconds.h"
#include "engine/formats/output_file.h"
#include "engine/run/scenes.h"
#include "engine/run/session.h"
#include "engine/simulations/kernel/settings.h"
#include "engine/simulations/kernel/toolchain/compiler.h"
#include "kernels/cpu/host.h"
#include "kernels/simt/simulator.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace warpfield {
namespace {

constexpr int productSide = 128;
constexpr int productBlockSide = 16;

/// The same in CUDA and in OpenCL, once each has its own first line.
constexpr auto productBody = R"(
    if (x < n && y < n) {
        float sum = 0;
        for (int k = 0; k < n; ++k)
            sum += a[y * n + k] * b[k * n + x];
        c[y * n + x] = sum;
    }
})";

/// With the reading of its PTX, and the set-up of the checks.
double productInSimulator() {
    using simt::Argument;
    const auto compilation = compileKernel(
        {QString(
             "__global__ void product(const float* a, const float* b, float* c, int n) { "
             "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;") +
         productBody});
    const std::vector<float> ones(productSide * productSide, 1);
    const auto bytesIn = [](auto values) {
        const auto bytes = std::as_bytes(values);
        return std::vector(bytes.begin(), bytes.end());
    };
    const std::vector<std::byte> matrix = bytesIn(std::span(ones));
    const simt::KernelLaunch launch{
        .entry = compilation->kernel().symbol,
        .grid = {productSide / productBlockSide, productSide / productBlockSide},
        .block = {productBlockSide, productBlockSide},
        .arguments = {{"a", Argument::Kind::ConstArray, simt::Scalar::F32, matrix},
                      {"b", Argument::Kind::ConstArray, simt::Scalar::F32, matrix},
                      {"c", Argument::Kind::Array, simt::Scalar::F32, matrix, false},
                      {"n", Argument::Kind::Value, simt::Scalar::I32, bytesIn(std::span(&productSide, 1))}}};
    return medianSecondsOfCall([&] { simt::Simulator(compilation->ptx, launch).run(); });
}

/// Without its start and its compiling, which a launch that has nothing to do measures.
std::optional<double> productInOclgrind(int threads) {
    const QString program = QStandardPaths::findExecutable("oclgrind-kernel");
    if (program.isEmpty())
        return std::nullopt;
    const QTemporaryDir folder;
    const auto write = [&](const char* name, const QString& text) {
        writeWholeFile(folder.filePath(name), text.toUtf8());
    };
    write("product.cl",
          QString("kernel void product(global const float* a, global const float* b, global float* c, "
                  "int n) { int x = get_global_id(0), y = get_global_id(1);") +
              productBody);
    const auto secondsFor = [&](int side, int threadsAcross) {
        write("product.sim",
              QString("product.cl\nproduct\n%1 %1 1\n%2 %2 1\n%3%3%3<size=4> %4\n")
                  .arg(threadsAcross)
                  .arg(productBlockSide)
                  .arg(QString("<size=%1 fill=1>\n").arg(sizeof(float) * productSide * productSide))
                  .arg(side));
        QProcess peer;
        peer.setWorkingDirectory(folder.path());
        const Stopwatch watch;
        peer.start(program, {"--data-races", "--uninitialized", "--num-threads", QString::number(threads),
                             "product.sim"});
        if (!peer.waitForFinished(-1) || peer.exitCode() != 0)
            throw RunError("Oclgrind failed: " + peer.readAllStandardError().trimmed().toStdString());
        return watch.seconds();
    };
    return secondsFor(productSide, productSide) - secondsFor(0, productBlockSide);
}

double sweepsPerSecond(const Settings& settings) {
    Session session(settings);
    if (session.simulation().finished())
        refuse("The kernel cannot be timed. " + session.simulation().outcome());
    const Stopwatch watch;
    while (watch.seconds() < 2 && !session.simulation().finished())
        session.advance({unlimitedSteps, 0.01});
    return static_cast<double>(session.simulation().steps()) / watch.seconds();
}

/// From the starter to the solution, with a comment that no earlier compilation has had, and up to a frame.
double secondsToVerdict(const QString& exercise, Device device) {
    Settings settings = loadScene(exercise);
    settings.device = device;
    Session session(settings);
    auto& own = settings.as<KernelSettings>();
    own.code.text = own.solution.text + "// Edited.\n";
    const Stopwatch watch;
    session.apply(settings);
    Frame frame;
    session.fill({}, frame);
    return watch.seconds();
}

} // namespace

Settings simulatedJacobi() {
    return changed(loadScene("kernel-jacobi"), "size=129 device=cpu tolerance=0");
}

Benchmark benchKernel(const Settings& settings) {
    if (const QString obstacle = compilerObstacle(); !obstacle.isEmpty())
        refuse(obstacle);
    const int threads = cpu::host().threadsFor(settings.threads);
    Benchmark benchmark{"kernel", describeProcessor(settings), "every check on"};
    std::vector<Measurement>& rows = benchmark.measurements;
    rows.push_back({"Jacobi, size " + valueText(settings, "size"), sweepsPerSecond(settings), "sweeps/s"});

    const double ours = productInSimulator();
    const std::optional<double> peer = productInOclgrind(threads);
    rows.push_back({"128³ product: simulator, one core", ours * 1e3, "ms",
                    peer ? std::optional(*peer / ours) : std::nullopt});
    if (peer) {
        benchmark.baseline = "Oclgrind";
        rows.push_back({QString("128³ product: Oclgrind, %1 threads").arg(threads), *peer * 1e3, "ms", 1});
    } else {
        benchmark.conditions += "; to compare with Oclgrind, install oclgrind";
    }

    std::vector<std::pair<double, QString>> waits;
    for (const Exercise& exercise : exercises())
        waits.emplace_back(secondsToVerdict(exercise.name, settings.device), exercise.name);
    std::ranges::sort(waits);
    rows.push_back({"edit to verdict: median exercise", waits[waits.size() / 2].first * 1e3, "ms"});
    rows.push_back({"edit to verdict: slowest, " + waits.back().second, waits.back().first * 1e3, "ms"});
    return benchmark;
}

} // namespace warpfield
