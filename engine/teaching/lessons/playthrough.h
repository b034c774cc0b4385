// A lesson being played on this machine: what each step runs, and what its run has shown.
#pragma once

#include "engine/formats/output_file.h"
#include "engine/run/session.h"
#include "engine/teaching/lessons/evidence.h"
#include "engine/teaching/lessons/lesson.h"

#include <set>

namespace warpfield {

struct Verdict {
    QString claim;
    QString place;
    QString evidence; ///< The figures in the claim, with their values.
    bool holds = false;
    bool binding = true; ///< A claim about timing is so only if it was measured on a genuine GPU.
};

/// A step's prose with the figures of its run.
struct Conclusion {
    QString text;
    QString question;
    QString finding;
    QString slide;
    QString recordedOn; ///< The GPU whose recorded timings it uses, if it does.
    std::vector<Verdict> verdicts;
    Quantities figures; ///< The step's own.
    Evidence evidence;
};

class Playthrough {
public:
    /// Of `machine` it takes the device, the threads and the looks of the window.
    Playthrough(Lesson lesson, Settings machine);

    [[nodiscard]] const Lesson& lesson() const { return lesson_; }
    [[nodiscard]] const Settings& machine() const { return machine_; }
    [[nodiscard]] Settings settingsOf(int step) const;
    /// With the device, the threads and the looks of the machine, where `settings` leave them open.
    [[nodiscard]] Settings onThisMachine(Settings settings) const;
    /// Whether the step needs a GPU that is not there or cannot play this lesson, so that its timings come
    /// from the recording.
    [[nodiscard]] bool usesRecording(int step) const;

    /// Takes the figures of `session`, which has run the step to its end. It first runs any earlier step
    /// whose figures it needs and lacks.
    Conclusion conclude(int step, const Session& session, const Progress& progress);
    /// Runs the step, and concludes.
    Conclusion play(int step, const Progress& progress);

    /// From the steps that have been concluded. The step's own bar is empty unless it is `revealed`.
    [[nodiscard]] Evidence evidence(int step, bool revealed) const;
    /// The bar of a finished run whose settings are a step's with the user's changes. Where the step's
    /// timings are recorded, so are these; it refuses settings that the recording lacks.
    [[nodiscard]] Bar barOfVariation(int step, const Session& session, const Progress& progress) const;

private:
    struct Observation {
        Quantities figures;
        std::vector<Plot> plots;
    };

    [[nodiscard]] Session finishedRun(int step, const Progress& progress) const;
    /// `onGpu` are the settings to look up if the step uses the recording.
    [[nodiscard]] Quantities measure(int step, const Session& session, const Settings& onGpu,
                                     const Progress& progress) const;
    void observe(int step, const Session& session, const Progress& progress);
    [[nodiscard]] bool wants(int step, const QString& figure) const;
    /// The earlier steps that a step is compared with, or whose figures it uses.
    [[nodiscard]] std::set<int> stepsNeededBy(int step) const;
    /// `own`, and the figures of the named steps before `step`.
    [[nodiscard]] Quantities withEarlierFigures(int step, Quantities own) const;
    /// `timedStep` is the one that `figures` come from.
    [[nodiscard]] Bar barOf(const Passage& passage, const QString& label, const Quantities& figures,
                            int timedStep) const;
    [[nodiscard]] Plot plotOf(int step, int observedStep) const;

    Lesson lesson_;
    Settings machine_;
    std::map<int, Observation> observed_;
};

} // namespace warpfield
