#include "kernels/cpu/host.h"

#include "kernels/error.h"

#include <hwy/targets.h>
#include <sys/mman.h>
#include <tbb/info.h>
#include <unistd.h>

#include <fstream>

namespace warpfield::cpu {
namespace {

std::string modelName() {
    std::ifstream lines("/proc/cpuinfo");
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with("model name"))
            return line.substr(line.find(':') + 2);
    return "CPU";
}

} // namespace

const HostInfo& host() {
    static const HostInfo info{
        .name = modelName(),
        .simd = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()),
        .cores = tbb::info::default_concurrency(),
        .memoryBytes =
            static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)),
    };
    return info;
}

void requireMainMemory(const std::string& what, double bytes) {
    requireMemory(what, bytes, 0.8 * host().memoryBytes, "main memory");
}

void Unmap::operator()(void* memory) const {
    munmap(memory, bytes);
}

std::unique_ptr<void, Unmap> mapZeros(std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw RunError("The system refused " + describeBytes(static_cast<double>(bytes)) +
                       " of memory. Choose a smaller size.");
    // A strip visits a new small page in every row; huge pages spare it a TLB miss each time.
    madvise(memory, bytes, MADV_HUGEPAGE);
    return {memory, Unmap{bytes}};
}

void commitPages(void* memory, std::size_t bytes) {
    madvise(memory, bytes, MADV_POPULATE_WRITE);
}

} // namespace warpfield::cpu
