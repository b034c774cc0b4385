#include "kernels/simt/tracer.h"

#include <limits>

namespace warpfield::simt {
namespace {

constexpr std::size_t mostRequests = 30'000;
constexpr std::size_t mostPhases = 500;
constexpr std::int64_t mostElements = 1 << 20;

SharedArray snapshotOf(const Array& array, const Ordering& ordering) {
    SharedArray snapshot{array.name, array.shape};
    const int bytes = bytesOf(array.shape.type);
    for (std::int64_t offset = 0; offset < std::ssize(array.bytes); offset += bytes) {
        const Stamp write = array.shadow.lastWrite(offset, ordering);
        const double value = withType(array.shape.type, [&]<typename T>(T) {
            return static_cast<double>(valueAt<T>(&array.bytes[offset]));
        });
        snapshot.values.push_back(write != 0 ? value : std::numeric_limits<double>::quiet_NaN());
        snapshot.writers.push_back(write >= ordering.lastBarrier() ? threadOf(write) : -1);
    }
    return snapshot;
}

} // namespace

void Tracer::add(Request request) {
    trace_.cutShort = trace_.cutShort || trace_.requests.size() == mostRequests;
    request.phase = static_cast<int>(trace_.phases.size());
    if (!trace_.cutShort)
        trace_.requests.push_back(std::move(request));
}

void Tracer::endPhase(int line, const Memory& memory, const Ordering& ordering) {
    if (trace_.phases.size() == mostPhases || elements_ > mostElements) {
        trace_.cutShort = true;
        return;
    }
    Phase& phase = trace_.phases.emplace_back(Phase{line});
    for (const Array* array : memory.sharedArrays())
        elements_ += std::ssize(phase.shared.emplace_back(snapshotOf(*array, ordering)).values);
}

} // namespace warpfield::simt
