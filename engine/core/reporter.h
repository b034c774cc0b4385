// The side of a simulation that tells what it has found.
#pragma once

#include "engine/core/dataset.h"
#include "engine/core/results.h"
#include "kernels/progress.h"

#include <span>

namespace warpfield {

/// A text that belongs in a hand-in folder.
struct Attachment {
    QString name; ///< Of its file.
    QString text;
};

class Reporter {
public:
    virtual ~Reporter() = default;

    /// Its own findings, with the warnings that concern only the probes. The session adds what every run has,
    /// such as the ending, the checksum and the other warnings.
    [[nodiscard]] virtual Results results(std::span<const Probe> probes, const Progress& progress) const = 0;
    [[nodiscard]] virtual Dataset dataset() const = 0;
    /// The triangles of its walls, if its kind has walls.
    [[nodiscard]] virtual Listing faces() const { return {}; }
    [[nodiscard]] virtual const History& history() const = 0;
    [[nodiscard]] virtual QString checksum() const = 0;

    /// Makes the checks of a finished run that are too slow for warnings(), once, and remembers what they
    /// find. Returns whether there were any left to make.
    virtual bool review(const Progress& /*progress*/) const { return false; }
    /// Each reason to doubt the run as it stands. The window asks for them with every frame.
    [[nodiscard]] virtual std::vector<Warning> warnings() const { return {}; }
    /// What was read and used, such as the size of a matrix or the walls of a mesh.
    [[nodiscard]] virtual Quantities inputs() const { return {}; }

    /// Why nothing could be run, in full sentences. A simulation is made in spite of that only where a
    /// refusal would cost the user's work, such as code that does not compile yet.
    [[nodiscard]] virtual QString obstacle() const { return {}; }
    [[nodiscard]] virtual std::vector<Attachment> attachments() const { return {}; }

    /// How the run stands, in a sentence.
    [[nodiscard]] virtual QString outcome() const = 0;
    /// Lays out its own results for people.
    [[nodiscard]] virtual QString report(const Results& results) const = 0;

    /// Refuses a point that cannot be probed.
    virtual void checkProbe(const Probe& point) const;
    /// The probes that the scene itself has.
    [[nodiscard]] virtual std::vector<Probe> ownProbes() const { return {}; }
};

} // namespace warpfield
