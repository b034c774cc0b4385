// A user's kernel, as a Simulation. It is examined as it is made, so that a verdict comes even while the
// window is paused. A step is a launch, and the only launch of most scenes has then been made already.
#pragma once

#include "engine/core/simulation_type.h"
#include "engine/simulations/kernel/examiner.h"
#include "engine/simulations/kernel/repetition.h"
#include "engine/simulations/kernel/sheet.h"

namespace warpfield::workshop {

class KernelRun final : public Simulation {
public:
    explicit KernelRun(const Start& start);

    Work advance(const Budget& limit) override;
    void adjust(const Settings& settings, Processor processor) override;
    void reset() override;

    [[nodiscard]] qint64 steps() const override { return steps_; }
    /// The GPU's if the kernel ran there, and otherwise the simulator's.
    [[nodiscard]] double seconds() const override { return seconds_; }
    [[nodiscard]] Ending ending() const override;
    [[nodiscard]] double progress() const override;
    [[nodiscard]] QString position() const override;

    void checkProbe(const Probe& point) const override;
    [[nodiscard]] Results results(std::span<const Probe> probes, const Progress& progress) const override;
    [[nodiscard]] Dataset dataset() const override;
    [[nodiscard]] const History& history() const override { return history_; }
    [[nodiscard]] QString checksum() const override;
    [[nodiscard]] std::vector<Warning> warnings() const override;
    [[nodiscard]] QString obstacle() const override;
    [[nodiscard]] std::vector<Attachment> attachments() const override;
    [[nodiscard]] QString outcome() const override;
    [[nodiscard]] QString report(const Results& results) const override;

    void draw(const Viewport& viewport, Heatmap& heatmap) const override { sheet().draw(viewport, heatmap); }
    void describe(const Viewport& viewport, Frame& frame) const override;
    [[nodiscard]] QString caption() const override;
    [[nodiscard]] Timing timing(double secondsPerStep) const override;
    [[nodiscard]] LaunchShape launchShape() const override;

private:
    [[nodiscard]] const KernelSettings& own() const { return settings_.as<KernelSettings>(); }
    [[nodiscard]] bool ran() const { return verdict_.obstacle.isEmpty(); }
    [[nodiscard]] bool onGpu() const { return verdict_.gpuTimes.has_value(); }
    [[nodiscard]] bool repeats() const { return own().repeats(); }

    void begin(const Progress& progress);
    /// Also counts the one launch of a kernel that is not repeated, since its examination has done that.
    void setOff(const Progress& progress);
    [[nodiscard]] lab::KernelResources resourcesFor(const Card& card, const Progress& progress) const;
    void takeCard(const Card& card, const lab::KernelResources& resources);
    void changeCard(const Card& card);
    /// Whether the launches have come to their end, whatever the verdict.
    [[nodiscard]] Ending courseEnding() const;
    /// Takes what the repeated launches have shown into the verdict.
    void conclude();
    /// Ends the launches for good.
    void abandon(const QString& failure);

    /// The number of the case that is shown.
    [[nodiscard]] int inspected() const;
    [[nodiscard]] const Case& inspectedCase() const { return examiner_->cases()[inspected()]; }
    /// The place of the array that the setting `array` names, or else of the first of this kind or of any.
    [[nodiscard]] std::optional<int> chosenArray(simt::Argument::Kind kind) const;
    /// As the kernel has left it in the case with this number, and as the solution has.
    [[nodiscard]] Elements got(int number, int place) const;
    [[nodiscard]] std::optional<Elements> wanted(int number, int place) const;
    [[nodiscard]] qint64 elementOfProbe(const Probe& point) const;

    [[nodiscard]] Sheet sheet() const;
    [[nodiscard]] std::vector<Readout> readouts() const;
    [[nodiscard]] QString textUnder(QPointF cursor) const;
    [[nodiscard]] Quantities compiledFigures() const;
    [[nodiscard]] SharedVerdict sharedVerdict() const;

    Settings settings_;
    Processor processor_;
    std::shared_ptr<Examiner> examiner_;
    Examination examination_;
    KernelVerdict verdict_;
    std::optional<KernelVerdict> butForCard_; ///< What holds again once the code compiles for the card.
    mutable SharedVerdict shared_;            ///< The same with its trace, made when it is first asked for.
    Sheet lastGood_;                          ///< What is shown while the code cannot be run.

    std::unique_ptr<Repetition> repetition_; ///< Null unless launches are repeated, and can go on.
    qint64 steps_ = 0;
    double seconds_ = 0;
    std::optional<double> change_; ///< The largest, as last measured.
    History history_{"launch", {"change"}};
};

} // namespace warpfield::workshop
