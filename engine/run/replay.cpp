#include "engine/run/replay.h"

#include <cmath>

namespace warpfield {

Settings endingAfter(Settings settings, qint64 steps) {
    if (settings.type->endAfter)
        settings.type->endAfter(settings, steps);
    return settings;
}

void runUntil(Session& session, qint64 steps, const std::function<void()>& between) {
    const Simulation& simulation = session.simulation();
    while (!simulation.finished() && simulation.steps() < steps) {
        between();
        session.advance({steps - simulation.steps(), 0.1});
    }
}

std::vector<qint64> clipSteps(qint64 steps, int frames) {
    std::vector<qint64> counts{0};
    for (int frame = 1; frame < frames && counts.back() < steps; ++frame) {
        const double part = frame / (frames - 1.0);
        counts.push_back(
            std::max<qint64>(counts.back() + 1, std::llround(part * part * static_cast<double>(steps))));
    }
    return counts;
}

std::vector<qint64> clipStepsInTime(Session& session, qint64 steps, int frames, const Progress& progress) {
    constexpr qint64 looksPerFrame = 64; // The steps between two looks are too short to show.
    const qint64 stride = std::max<qint64>(steps / (frames * looksPerFrame), 1);
    const Simulation& simulation = session.simulation();
    session.reset();
    std::vector<qint64> looks{0};
    std::vector<double> times{0};
    while (!simulation.finished() && simulation.steps() < steps) {
        runUntil(session, std::min(looks.back() + stride, steps), [&] {
            progress("Placing the frames",
                     static_cast<double>(simulation.steps()) / static_cast<double>(steps));
        });
        looks.push_back(simulation.steps());
        times.push_back(simulation.progress());
    }

    const qint64 intervals = std::min<qint64>(frames - 1, looks.back());
    std::vector<qint64> counts{0};
    std::size_t nearest = 0;
    for (qint64 frame = 1; frame <= intervals; ++frame) {
        const double wanted = times.back() * static_cast<double>(frame) / static_cast<double>(intervals);
        while (nearest + 1 < times.size() && times[nearest + 1] - wanted <= wanted - times[nearest])
            ++nearest;
        counts.push_back(looks[nearest]);
    }
    return counts;
}

} // namespace warpfield
