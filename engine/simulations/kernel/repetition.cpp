#include "engine/simulations/kernel/repetition.h"

#include "engine/simulations/kernel/comparison.h"
#include "engine/simulations/kernel/settings.h"

namespace warpfield::workshop {

Repetition::Repetition(const Case& at, std::unique_ptr<Runner> kernel, std::unique_ptr<Runner> solution,
                       int threads)
    : kernel_(std::move(kernel)), solution_(std::move(solution)), workers_(threads), swap_(at.launch.swap),
      output_(firstOfKind(at.launch, simt::Argument::Kind::Array)) {}

void Repetition::beginBatch(const Settings& settings, qint64 mostLaunches) {
    const auto& own = settings.as<KernelSettings>();
    qint64 due = (launches_ / own.reportEvery + 1) * own.reportEvery;
    if (launches_ < own.iterations)
        due = std::min(due, own.iterations);
    const bool needsCopy = !swap_ && output_;
    const qint64 toGo = due - launches_;
    const qint64 longest =
        std::min(kernel_->longestBatch(), solution_ ? solution_->longestBatch() : unlimitedSteps);
    batchEnd_ =
        launches_ + std::max<qint64>(std::min({needsCopy ? toGo - 1 : toGo, mostLaunches, longest}), 1);
    measuring_ = batchEnd_ == due;
    if (measuring_ && needsCopy) {
        const std::span bytes = kernel_->array(*output_).bytes();
        before_.assign(bytes.begin(), bytes.end());
    }
}

std::optional<double> Repetition::advance(const Settings& settings, const Budget& limit) {
    if (batchEnd_ == launches_)
        beginBatch(settings, limit.steps);
    const std::array runners{kernel_.get(), solution_.get()};
    workers_.run({solution_ ? 2 : 1,
                  [&](int task) { runners[task]->advanceTo(batchEnd_, settings.launch, limit.seconds); }});
    if (kernel_->launches() < batchEnd_ || (solution_ && solution_->launches() < batchEnd_))
        return std::nullopt;
    launches_ = batchEnd_;
    return measuring_ ? std::optional(change()) : std::nullopt;
}

double Repetition::change() const {
    if (swap_)
        return largestChange(kernel_->array(swap_->first), kernel_->array(swap_->second));
    if (!output_)
        return 0;
    const Elements after = kernel_->array(*output_);
    return largestChange({after.type(), before_}, after);
}

} // namespace warpfield::workshop
