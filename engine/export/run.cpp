#include "engine/export/run.h"

namespace warpfield {

Frame Run::frame() const {
    Frame frame;
    session.fill({.pixels = {2, 2}}, frame);
    return frame;
}

QString Run::warning() const {
    QStringList parts{frame().heatmap.legend.warning};
    if (partial)
        parts << "Partial results: interrupted at " + session.simulation().position() + '.';
    return parts.join(' ').trimmed();
}

QStringList Run::marks() const {
    QStringList marks;
    if (session.settings().mistake != Mistake::None)
        marks << "broken_on_purpose";
    if (partial)
        marks << "partial";
    return marks;
}

QJsonObject Run::results(std::span<const Probe> probes) const {
    QJsonObject results = session.results(probes);
    for (const QString& mark : marks())
        results[mark] = true;
    if (!marks().empty())
        results["warning"] = warning();
    return results;
}

} // namespace warpfield
