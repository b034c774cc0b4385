#include "ui/workshop/line_notes.h"

#include "engine/core/text.h"
#include "kernels/simt/trace.h"

#include <algorithm>

namespace warpfield {
namespace {

/// "4", "4.5".
QString meanText(qint64 total, qint64 among) {
    return QString::number(static_cast<double>(total) / static_cast<double>(among), 'f', 1).remove(".0");
}

/// "512", "16k", "2M".
QString shortCount(qint64 count) {
    if (count >= 10'000'000)
        return QString::number(count / 1'000'000) + 'M';
    return count >= 10'000 ? QString::number(count / 1000) + 'k' : QString::number(count);
}

/// "1 barrier", "16k barriers".
QString shortCount(qint64 count, const QString& noun) {
    return shortCount(count) + ' ' + noun + (count == 1 ? "" : "s");
}

LineNote sectorNote(const QString& verb, qint64 requests, qint64 sectors, qint64 bytes) {
    // Lanes that straddle a border cost one sector more, which is not worth an alarm.
    const bool scattered = sectors > 2 * bytes / simt::sectorBytes + requests;
    QString text = QString("%1: %2 touched %3 of 32 bytes, %4 for each request.")
                       .arg(verb + 's', counted(requests, "request"), counted(sectors, "sector"),
                            meanText(sectors, requests));
    if (scattered)
        text +=
            QString(" Only %1% of what is moved is used. Let neighbouring threads use neighbouring elements.")
                .arg(100 * bytes / (sectors * simt::sectorBytes));
    const QString mean = meanText(sectors, requests);
    return {mean + (mean == "1" ? " sector" : " sectors"), text, scattered};
}

LineNote bankNote(const simt::Counters& line) {
    const qint64 requests = line.sharedLoads + line.sharedStores;
    if (line.bankConflicts == 0)
        return {"no conflict",
                QString("Shared memory: %1, with no bank conflict.").arg(counted(requests, "request"))};
    return {shortCount(line.bankConflicts, "conflict"),
            QString("Shared memory: %1 had %2, %3 for each request. Lanes that want different words of one "
                    "bank must take turns.")
                .arg(counted(requests, "request"), counted(line.bankConflicts, "bank conflict"),
                     meanText(line.bankConflicts, requests)),
            true};
}

LineNote divergenceNote(const simt::Counters& line, bool avoidable) {
    const qint64 percent = std::max<qint64>(100 * line.divergentBranches / line.branches, 1);
    return {QString("%1% diverge").arg(percent),
            QString("Divergence: the lanes of a warp went different ways at %1 of %2 branches. The warp then "
                    "takes both ways, one after the other.")
                .arg(countText(line.divergentBranches), countText(line.branches)),
            avoidable && percent > 50};
}

LineNote atomicNote(const simt::Counters& line, bool avoidable) {
    return {shortCount(line.globalAtomics + line.sharedAtomics, "atomic"),
            QString("Atomics: %1 on global memory and %2 on shared memory. Those on one element take turns.")
                .arg(countText(line.globalAtomics), countText(line.sharedAtomics)),
            avoidable && line.globalAtomics > 0};
}

LineNote arithmeticNote(const simt::Counters& line) {
    QString text = QString("Arithmetic: %1 on floats").arg(counted(line.singleFlops, "operation"));
    if (line.doubleFlops > 0)
        text +=
            QString(", and %1 on doubles, which most cards do far more slowly. A number such as 0.25 is a "
                    "double, and 0.25f a float")
                .arg(countText(line.doubleFlops));
    return {shortCount(line.singleFlops + line.doubleFlops, "flop"), text + '.'};
}

/// Divergence and atomics are often needed, so they count as costly only if the solution does without.
std::vector<LineNote> notesOnLine(const simt::Counters& line, const SizeCheck& check) {
    std::vector<LineNote> notes;
    if (line.globalAtomics + line.sharedAtomics > 0)
        notes.push_back(atomicNote(line, exceedsSolution(check, &simt::Counters::globalAtomics)));
    if (line.loadSectors > 0)
        notes.push_back(sectorNote("Load", line.loadRequests, line.loadSectors, line.loadBytes));
    if (line.storeSectors > 0)
        notes.push_back(sectorNote("Store", line.storeRequests, line.storeSectors, line.storeBytes));
    if (line.sharedLoads + line.sharedStores > 0)
        notes.push_back(bankNote(line));
    if (line.divergentBranches > 0)
        notes.push_back(divergenceNote(line, !check.solutionCounters ||
                                                 exceedsSolution(check, &simt::Counters::divergentBranches)));
    if (line.localRequests > 0)
        notes.push_back({shortCount(line.localRequests) + " local",
                         QString("Local memory: %1. It is as slow as global memory.")
                             .arg(counted(line.localRequests, "request"))});
    if (line.singleFlops + line.doubleFlops > 0)
        notes.push_back(arithmeticNote(line));
    if (line.shuffles > 0)
        notes.push_back({shortCount(line.shuffles, "shuffle"),
                         QString("Exchanges among the lanes of a warp: %1.").arg(countText(line.shuffles))});
    if (line.barriers > 0)
        notes.push_back(
            {shortCount(line.barriers, "barrier"),
             QString("Barriers, counted once for each block: %1.").arg(countText(line.barriers))});
    std::stable_partition(notes.begin(), notes.end(), [](const LineNote& note) { return note.costly; });
    return notes;
}

} // namespace

LineNotes notesOn(const SizeCheck& check) {
    LineNotes notes;
    for (const auto& [line, counters] : check.findings.lines)
        notes[line] = notesOnLine(counters, check);
    return notes;
}

bool exceedsSolution(const SizeCheck& check, std::int64_t simt::Counters::*counter) {
    return check.solutionCounters &&
           check.findings.counters.*counter > (*check.solutionCounters).*counter * 3 / 2;
}

} // namespace warpfield
