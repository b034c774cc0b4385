#include "engine/simulations/kernel/toolchain/type_probe.h"

#include "engine/simulations/kernel/toolchain/standard_headers.h"
#include "engine/simulations/kernel/toolchain/symbols.h"

#include <QRegularExpression>

namespace warpfield {
namespace {

/// Each use of `tell` draws a warning that spells out its template arguments. `Shape` turns float[10][34]
/// into Sides<8, 10, 34>, where 8 is simt::Scalar::F32. A side that is not known becomes 0.
constexpr auto probeTemplates = R"(
namespace warpfield_probe {
template <class T> constexpr int scalar =
    std::is_floating_point_v<T> ? 8 + (sizeof(T) == 8) : -1;
template <class T> requires std::is_integral_v<T> constexpr int scalar<T> =
    (sizeof(T) == 8 ? 6 : sizeof(T) / 2 * 2) + (T(-1) > T(0));
template <int... Numbers> struct Sides;
template <class T, int... Outer> struct Shape { using Type = Sides<scalar<T>, Outer...>; };
template <class T, size_t N, int... Outer> struct Shape<T[N], Outer...> : Shape<T, Outer..., int(N)> {};
template <class T> struct Shape<T[]> : Shape<T, 0> {};
template <int Variable, class T> [[deprecated]] __device__ int tell();

template <class Kernel> struct Twin;
template <class... Parameters> __global__ void twin(Parameters...) {}
template <class... Parameters> struct Twin<void(Parameters...)> { static constexpr auto kernel = twin<Parameters...>; };
}
)";

Nvrtc::Output compileProbe(Nvrtc& nvrtc, Nvrtc::Job job) {
    job.headers.at(preludeName) += probeTemplates;
    job.options.emplace_back("--fdevice-syntax-only");
    return nvrtc.compile(std::move(job));
}

std::optional<simt::ArrayShape> shapeFrom(const QStringList& numbers) {
    if (numbers.front().toInt() < 0)
        return {};
    simt::ArrayShape shape{.type = static_cast<simt::Scalar>(numbers.front().toInt())};
    for (const QString& side : numbers.mid(1))
        shape.sides.push_back(side.toInt());
    if (shape.sides.empty())
        shape.sides = {1};
    else if (shape.sides.front() <= 0)
        shape.sides.clear();
    return shape;
}

} // namespace

std::map<std::string, simt::ArrayShape> probeShapes(Nvrtc& nvrtc, Nvrtc::Job job,
                                                    const SourceOutline& outline,
                                                    const std::optional<SourceOutline::Function>& preferred) {
    const std::vector<SourceOutline::Variable> variables = outline.variables();
    if (variables.empty())
        return {};
    QString code = QString::fromStdString(job.code);
    for (auto number = std::ssize(variables) - 1; number >= 0; --number)
        code.insert(variables[number].end,
                    QString(" static_assert(sizeof(::warpfield_probe::tell<%1, typename "
                            "::warpfield_probe::Shape<decltype(%2)>::Type>()));")
                        .arg(number)
                        .arg(variables[number].name));
    job.code = code.toStdString();

    static const QRegularExpression answer(
        R"(\[with Variable=(\d+), T=warpfield_probe::Sides<([-\d, ]+)>\])");
    std::map<std::string, simt::ArrayShape> shapes;
    for (const QRegularExpressionMatch& match : answer.globalMatch(compileProbe(nvrtc, std::move(job)).log)) {
        const std::size_t number = match.captured(1).toULongLong();
        const auto shape = shapeFrom(match.captured(2).split(", "));
        if (number >= variables.size() || !shape)
            continue;
        const auto& [name, line, end] = variables[number];
        if (!shapes.contains(name.toStdString()) ||
            (preferred && preferred->firstLine <= line && line <= preferred->lastLine))
            shapes[name.toStdString()] = *shape;
    }
    return shapes;
}

std::optional<std::vector<KernelParameter>> probeParameters(Nvrtc& nvrtc, Nvrtc::Job job,
                                                            const std::string& name) {
    job.names = {"warpfield_probe::Twin<decltype(" + name + ")>::kernel"};
    const Nvrtc::Output output = compileProbe(nvrtc, std::move(job));
    if (!output.succeeded)
        return {};
    return parametersOf(output.symbols.front());
}

} // namespace warpfield
