#include "engine/simulations/kernel/gpu_pool.h"

#include <algorithm>

namespace warpfield::workshop {

std::shared_ptr<GpuProcess> GpuPool::borrow(std::string_view ptx, const simt::KernelLaunch& launch,
                                            const Progress& progress) const {
    const auto idle = std::ranges::find(*processes_, 1, &std::shared_ptr<GpuProcess>::use_count);
    if (idle != processes_->end()) {
        try {
            (*idle)->load(ptx, launch, progress);
            return *idle;
        } catch (const Cancelled&) {
            throw;
        } catch (const RunError&) {
            processes_->erase(idle); // Its last kernel ended it.
        }
    }
    return processes_->emplace_back(std::make_shared<GpuProcess>(ptx, launch, progress));
}

} // namespace warpfield::workshop
