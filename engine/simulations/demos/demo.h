// One of the three small scenes, as a Simulation. A step is a whole run: one to warm up, and five to time.
#pragma once

#include "engine/core/simulation_type.h"
#include "engine/simulations/demos/settings.h"
#include "kernels/demos/experiment.h"

namespace warpfield {

class Demo final : public Simulation {
public:
    explicit Demo(const Start& start);

    Work advance(const Budget& limit) override;
    void adjust(const Settings& settings, Processor processor) override;
    void reset() override;

    [[nodiscard]] qint64 steps() const override { return std::ssize(timings_.seconds); }
    /// Of one run: the median of those after the first.
    [[nodiscard]] double seconds() const override;
    [[nodiscard]] Ending ending() const override {
        return steps() >= runs ? Ending::Complete : Ending::Unfinished;
    }
    [[nodiscard]] double progress() const override;
    [[nodiscard]] QString outcome() const override;
    [[nodiscard]] QString position() const override;
    [[nodiscard]] QString caption() const override;
    [[nodiscard]] const History& history() const override { return timings_.history; }
    [[nodiscard]] QString checksum() const override;

    [[nodiscard]] LaunchShape launchShape() const override;
    void draw(const Viewport& viewport, Heatmap& heatmap) const override;
    void describe(const Viewport& viewport, Frame& frame) const override;
    [[nodiscard]] Timing timing(double secondsPerStep) const override;

    void checkProbe(const Probe& point) const override;
    [[nodiscard]] Results results(std::span<const Probe> probes, const Progress& progress) const override;
    [[nodiscard]] QString report(const Results& results) const override;
    [[nodiscard]] Dataset dataset() const override;

private:
    static constexpr int runs = 6;

    /// The runs under the present settings.
    struct Timings {
        std::vector<double> seconds;
        int rounds = 0; ///< Of the run that is under way.
        double secondsSoFar = 0;
        History history{"run", {"mismatches"}};
    };

    /// What the last whole run left, with the set-up that gives its arrays their layout.
    struct Answer {
        demos::Setup setup;
        demos::Arrays arrays;
        demos::Audit audit;
        demos::Traffic traffic;
    };

    /// The values as a picture shows them: a slice, or the one long row of tiny-kernels folded into many.
    struct Sheet {
        int columns = 0; ///< With any padding.
        int rows = 0;
        int slice = 0;
        bool folded = false;

        [[nodiscard]] std::array<int, 3> pointAt(int column, int row) const {
            return folded ? std::array{row * columns + column, 0, 0} : std::array{column, row, slice};
        }
    };

    [[nodiscard]] const DemoSettings& own() const { return settings_.as<DemoSettings>(); }
    void takeAnswer();

    [[nodiscard]] qint64 launchesPerRun() const;
    [[nodiscard]] double valueAt(int array, const std::array<int, 3>& point) const;

    [[nodiscard]] Sheet sheet() const;
    /// What the view shows at a point. NaN in untouched padding, and for a difference before the first run.
    [[nodiscard]] double shownAt(const std::array<int, 3>& point) const;
    [[nodiscard]] Legend legend() const;
    [[nodiscard]] std::vector<Readout> readouts() const;
    [[nodiscard]] std::vector<Table> tables() const;

    Settings settings_;
    Processor processor_;
    demos::Setup setup_;
    std::unique_ptr<demos::Experiment> experiment_;
    Timings timings_;
    Answer answer_;
};

} // namespace warpfield
