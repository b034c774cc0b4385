#include "kernels/simt/frame.h"

#include "kernels/simt/memory.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

constexpr std::size_t mostBytesOfFrames = std::size_t{1} << 29;

void fill(Register* reg, std::uint64_t value, bool wide) {
    if (wide)
        fillLanes(reg, value);
    else
        fillLanes(reg, static_cast<std::uint32_t>(value));
}

} // namespace

void LaneMemory::copyFrom(const LaneMemory& source, ParameterBytes from, ParameterBytes to, Mask lanes) {
    for (const int lane : LanesOf(lanes)) {
        const int first = lane * source.bytesPerLane + from.offset;
        const int place = lane * bytesPerLane + to.offset;
        std::copy_n(source.bytes.begin() + first, from.size, bytes.begin() + place);
        std::copy_n(source.written.begin() + first, from.size, written.begin() + place);
    }
}

// The register past the last lets an operand be read as wider than it is.
Frame::Frame(const Function& function)
    : function(function), registers(function.slots + 1), unknown(function.slots), local(function.localBytes),
      parameters(function.parameterBytes) {
    fill(&registers[noSlot], ~std::uint64_t{}, true);
    for (const auto& [preset, slot] : function.presets)
        if (preset.kind == Preset::Kind::Number)
            fill(&registers[slot], preset.value, preset.wide);
}

void Frame::begin(const WarpPlace& place, int index) {
    number = index;
    depth = 0;
    caller = nullptr;
    std::ranges::fill(local.written, 0);
    std::ranges::fill(unknown, wholeWarp);
    unknown[noSlot] = 0;
    for (const auto& [preset, slot] : function.presets) {
        Register* reg = &registers[slot];
        const std::uint64_t value = preset.value;
        unknown[slot] = 0;
        switch (preset.kind) {
        case Preset::Kind::Number: break;
        case Preset::Kind::Thread: setLanes(reg, place.threads[value], wholeWarp); break;
        case Preset::Kind::Block:
            fillLanes(reg, std::array{place.block.x, place.block.y, place.block.z}[value]);
            break;
        case Preset::Kind::Warp: fillLanes(reg, place.number); break;
        case Preset::Kind::Local: fillLanes(reg, address::ofFrame(number, false) + value); break;
        case Preset::Kind::Parameter: fillLanes(reg, address::ofFrame(number, true) + value); break;
        case Preset::Kind::Lane:
            for (int lane = 0; lane < warpLanes; ++lane)
                setLane(reg, lane, lane);
            break;
        case Preset::Kind::LaneMask:
            for (int lane = 0; lane < warpLanes; ++lane) {
                const Mask own = laneBit[lane];
                setLane(reg, lane,
                        ((value & 1) != 0 ? own : 0) | ((value & 2) != 0 ? own - 1 : 0) |
                            ((value & 4) != 0 ? ~(own | (own - 1)) : 0));
            }
        }
    }
}

std::unique_ptr<Frame> FramePool::take(const Function& function) {
    free_.resize(std::max<std::size_t>(free_.size(), function.number + 1));
    if (auto& spare = free_[function.number]; !spare.empty()) {
        std::unique_ptr<Frame> frame = std::move(spare.back());
        spare.pop_back();
        return frame;
    }
    const std::size_t bytes = sizeof(Frame) + function.slots * (sizeof(Register) + sizeof(Mask)) +
                              std::size_t{2} * warpLanes * (function.localBytes + function.parameterBytes);
    if (bytes_ + bytes > mostBytesOfFrames)
        return nullptr;
    bytes_ += bytes;
    return std::make_unique<Frame>(function);
}

void FramePool::giveBack(std::unique_ptr<Frame> frame) {
    free_[frame->function.number].push_back(std::move(frame));
}

} // namespace warpfield::simt
