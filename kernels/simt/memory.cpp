#include "kernels/simt/memory.h"

#include "kernels/error.h"
#include "kernels/execution.h"
#include "kernels/portable.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

constexpr std::int64_t mostArrayBytes = std::int64_t{2} << 30;
constexpr std::int64_t mostDeclaredBytes = 256 << 20;
constexpr std::size_t mostSharedArrays = 250;
constexpr std::size_t mostArrays = 1 << 16;

void checkSides(const std::string& what, Dim3 sides, Dim3 most) {
    const auto text = [](Dim3 of) {
        return std::to_string(of.x) + " × " + std::to_string(of.y) + " × " + std::to_string(of.z);
    };
    if (std::min({sides.x, sides.y, sides.z}) < 1 || sides.x > most.x || sides.y > most.y || sides.z > most.z)
        throw InputError("A " + what + " of " + text(sides) +
                         " cannot be launched: its sides go from 1 up to " + text(most) + '.');
}

void checkLaunch(const KernelLaunch& launch) {
    checkSides("block", launch.block, {maxBlockThreads, maxBlockThreads, mostBlockDepth});
    checkSides("grid", launch.grid, {mostGridWidth, mostGridSide, mostGridSide});
    if (launch.block.count() > maxBlockThreads)
        throw InputError("A block of " + std::to_string(launch.block.count()) +
                         " threads cannot be launched: the most is 1024.");
    for (const Argument& argument : launch.arguments)
        if (std::ssize(argument.bytes) > mostArrayBytes)
            throw InputError("The array " + argument.name +
                             " is larger than the simulator's limit of 2 GiB.");
    if (launch.swap) {
        const Argument& first = launch.arguments.at(launch.swap->first);
        const Argument& second = launch.arguments.at(launch.swap->second);
        if (first.kind == Argument::Kind::Value || second.kind == Argument::Kind::Value ||
            first.bytes.size() != second.bytes.size() || first.type != second.type)
            throw InputError(first.name + " and " + second.name +
                             " cannot be swapped: they must be arrays of one type and size.");
    }
}

Argument pointerTo(const Array& array) {
    const auto bytes = std::bit_cast<std::array<std::byte, sizeof array.address>>(array.address);
    return {array.name, Argument::Kind::Value, Scalar::U64, {bytes.begin(), bytes.end()}};
}

} // namespace

Memory::Memory(KernelLaunch launch) : launch_(std::move(launch)) {
    checkLaunch(launch_);
    for (Argument& argument : launch_.arguments) {
        ofArgument_.push_back(nullptr);
        if (argument.kind == Argument::Kind::Value) {
            parameters_.push_back(argument);
        } else if (argument.isArray()) {
            ofArgument_.back() = &add({.name = argument.name,
                                       .shape = {argument.type, {static_cast<int>(argument.elements())}},
                                       .readOnly = argument.kind == Argument::Kind::ConstArray,
                                       .initialised = argument.initialised},
                                      argument.bytes);
            parameters_.push_back(pointerTo(*ofArgument_.back()));
        }
    }
}

Array& Memory::add(Array array, std::span<std::byte> bytes) {
    std::vector<Array*>& list = array.isShared() ? shared_ : global_;
    if (list.size() == (array.isShared() ? mostSharedArrays : mostArrays))
        throw InputError("The code declares more variables in memory than the simulator has room for.");
    array.address += array.isShared()
                         ? address::ofPane(address::sharedWindow, list.size() + 1)
                         : (2 * (address::firstArrayWindow + list.size()) + 1) << (address::windowBits - 1);
    array.bytes = bytes;
    array.shadow = Shadow(std::ssize(bytes), array.isShared());
    return *list.emplace_back(&arrays_.emplace_back(std::move(array)));
}

ArrayShape Memory::shapeOf(const std::string& name, std::int64_t size) const {
    const auto given = launch_.shapes.find(name);
    ArrayShape shape = given != launch_.shapes.end() ? given->second : ArrayShape();
    if (size % bytesOf(shape.type) != 0)
        shape.type = Scalar::U8;
    double bytes = bytesOf(shape.type);
    for (const int side : shape.sides)
        bytes *= std::max(side, 0);
    if (shape.sides.empty() || bytes != static_cast<double>(size))
        shape.sides = {static_cast<int>(size / bytesOf(shape.type))};
    return shape;
}

Array& Memory::declare(const std::string& name, Array::Space space, std::int64_t size, int alignment) {
    Array array{.name = name, .space = space, .readOnly = space == Array::Space::Constant};
    if (array.isShared()) {
        array.initialised = false;
        array.isDynamic = size == 0;
        if (array.isDynamic && dynamic_ != nullptr)
            return *dynamic_; // All such arrays are one.
        // It keeps the alignment and the banks that it would have among the others.
        const std::int64_t start = array.isDynamic ? 0 : roundUp<std::int64_t>(sharedBytes_, alignment);
        array.address = start;
        sharedBytes_ = std::max(sharedBytes_, start + size);
        size = array.isDynamic ? std::max(launch_.sharedBytes, 0) : size;
        checkSharedBytes();
    }
    if (space == Array::Space::Constant && size > mostConstantBytes)
        throw InputError("The array " + name + " takes " + describeBytes(static_cast<double>(size)) +
                         ", but a GPU has only 64 KiB of constant memory.");
    if ((declaredBytes_ += size) > mostDeclaredBytes)
        throw InputError("With the array " + name + ", the code declares " +
                         describeBytes(static_cast<double>(declaredBytes_)) +
                         " of memory. The simulator's limit is 256 MiB.");
    array.shape = shapeOf(name, size);
    Array& added = add(std::move(array), declared_.emplace_back(size));
    dynamic_ = added.isDynamic ? &added : dynamic_;
    return added;
}

void Memory::checkSharedBytes() const {
    if (const std::int64_t bytes = sharedBytes_ + launch_.sharedBytes; bytes > mostSharedBytes)
        throw InputError("A block would need " + std::to_string(bytes) +
                         " bytes of shared memory, and can have " + std::to_string(mostSharedBytes) +
                         ". Make the shared arrays smaller.");
}

void Memory::finishDeclaring() {
    checkSharedBytes();
    for (const Argument& argument : launch_.arguments)
        for (Array* array : global_) {
            if (argument.kind != Argument::Kind::ConstantMemory || array->space != Array::Space::Constant ||
                array->name != argument.name)
                continue;
            if (argument.bytes.size() > array->bytes.size())
                throw InputError("The scene has " + std::to_string(argument.bytes.size()) + " bytes for " +
                                 array->name + ", but the code's array holds only " +
                                 std::to_string(array->bytes.size()) + '.');
            std::ranges::copy(argument.bytes, array->bytes.begin());
        }
}

void Memory::swapArrays() {
    if (!launch_.swap || ofArgument_[launch_.swap->first] == nullptr ||
        ofArgument_[launch_.swap->second] == nullptr)
        return;
    const auto [first, second] = *launch_.swap;
    std::swap(launch_.arguments[first].bytes, launch_.arguments[second].bytes);
    std::swap(launch_.arguments[first].initialised, launch_.arguments[second].initialised);
    std::swap(ofArgument_[first]->bytes, ofArgument_[second]->bytes);
    std::swap(ofArgument_[first]->initialised, ofArgument_[second]->initialised);
    std::swap(ofArgument_[first]->shadow, ofArgument_[second]->shadow);
}

} // namespace warpfield::simt
