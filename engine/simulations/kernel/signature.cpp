#include "engine/simulations/kernel/signature.h"

#include "engine/core/text.h"
#include "engine/simulations/kernel/declaration.h"
#include "engine/simulations/kernel/toolchain/symbols.h"

namespace warpfield::workshop {
namespace {

bool fits(const KernelParameter& parameter, const Declaration& declared) {
    if (parameter.isPointer == declared.sides.empty())
        return false;
    if (parameter.isPointer)
        return !parameter.scalar || parameter.scalar == declared.type;
    // A count may be signed or not.
    return parameter.scalar && simt::bytesOf(*parameter.scalar) == simt::bytesOf(declared.type) &&
           simt::isFloating(*parameter.scalar) == simt::isFloating(declared.type);
}

QString firstDifference(const CompiledKernel& kernel, const std::vector<Declaration>& given) {
    if (kernel.parameters.size() != given.size())
        return QString("it has %1, but the scene gives %2")
            .arg(counted(std::ssize(kernel.parameters), "parameter"))
            .arg(given.size());
    for (std::size_t place = 0; place < given.size(); ++place)
        if (const KernelParameter& parameter = kernel.parameters[place]; !fits(parameter, given[place]))
            return QString("its parameter %1 is \"%2\", but the scene gives \"%3\"")
                .arg(QString::number(place + 1), (parameter.type + ' ' + parameter.name).trimmed(),
                     given[place].parameter());
    return {};
}

} // namespace

QString misfitOf(const CompiledKernel& kernel, const QStringList& arguments) {
    std::vector<Declaration> given = declarationsOf(arguments);
    std::erase_if(given, [](const Declaration& declared) {
        return declared.kind == simt::Argument::Kind::ConstantMemory;
    });
    const QString difference = firstDifference(kernel, given);
    if (difference.isEmpty())
        return {};
    QStringList parameters;
    std::ranges::transform(given, std::back_inserter(parameters), &Declaration::parameter);
    return QString("The kernel does not fit the arguments: %1. Declare it as __global__ void %2(%3).")
        .arg(difference, bareNameOf(kernel.name), parameters.join(", "));
}

} // namespace warpfield::workshop
