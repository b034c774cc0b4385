#include "engine/core/history.h"

#include <cmath>

namespace warpfield {

void Thinned::add(const Sample& sample) {
    if (seen_++ % stride_ != 0)
        return;
    samples_.push_back(sample);
    if (samples_.size() <= capacity_)
        return;
    const std::size_t kept = (samples_.size() + 1) / 2;
    for (std::size_t index = 1; index < kept; ++index)
        samples_[index] = samples_[2 * index];
    samples_.resize(kept);
    stride_ *= 2;
}

History::History(QString countName, QStringList curveNames, QStringList curveUnits)
    : countName_(std::move(countName)), curveNames_(std::move(curveNames)),
      curveUnits_(std::move(curveUnits)) {}

void History::add(const Sample& sample) {
    record_.add(sample);
    outline_.add(sample);
}

Quantities History::quantitiesOf(const Sample& sample) const {
    Quantities quantities{{countName_, sample.count}};
    for (int curve = 0; curve < curveNames_.size(); ++curve)
        quantities.set({curveNames_[curve], sample.values[curve], curveUnit(curve)});
    quantities.set({"seconds", sample.seconds, "s"});
    return quantities;
}

QString History::toTable() const {
    QString table = countName_.rightJustified(10);
    for (const QString& name : curveNames_)
        table += ' ' + name.rightJustified(14);
    for (const Sample& sample : samples()) {
        table += '\n' + QString::number(sample.count).rightJustified(10);
        for (int curve = 0; curve < curveNames_.size(); ++curve) {
            const double value = sample.values[curve];
            table += (std::isnan(value) ? "-" : QString::number(value, 'e', 6))
                         .rightJustified(std::max<qsizetype>(15, curveNames_[curve].size() + 1));
        }
    }
    return table + '\n';
}

} // namespace warpfield
