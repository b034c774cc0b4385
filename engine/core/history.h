// The record of a run's convergence.
#pragma once

#include "engine/core/quantities.h"

#include <QStringList>

#include <vector>

namespace warpfield {

struct Sample {
    qint64 count = 0;             ///< Sweeps or rays so far.
    std::vector<double> values{}; ///< One for each curve; NaN where it is not known.
    double seconds = 0;
};

/// Keeps every n-th sample, and doubles n whenever it is full. What it holds never depends on timing.
class Thinned {
public:
    explicit Thinned(std::size_t capacity) : capacity_(capacity) {}

    void add(const Sample& sample);
    [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

private:
    std::size_t capacity_;
    qint64 seen_ = 0;
    qint64 stride_ = 1;
    std::vector<Sample> samples_;
};

class History {
public:
    /// The names head the columns of the CSV file.
    History(QString countName, QStringList curveNames, QStringList curveUnits = {});

    void add(const Sample& sample);

    [[nodiscard]] const QString& countName() const { return countName_; }
    [[nodiscard]] const QStringList& curveNames() const { return curveNames_; }
    /// Empty if the curve has none.
    [[nodiscard]] QString curveUnit(int curve) const { return curveUnits_.value(curve); }
    [[nodiscard]] const std::vector<Sample>& samples() const { return record_.samples(); }
    /// Few enough samples to plot many times a second.
    [[nodiscard]] const std::vector<Sample>& outline() const { return outline_.samples(); }

    /// The count, the value of each curve, and the seconds.
    [[nodiscard]] Quantities quantitiesOf(const Sample& sample) const;
    [[nodiscard]] QString toTable() const;

private:
    QString countName_;
    QStringList curveNames_;
    QStringList curveUnits_;
    Thinned record_{1 << 20};
    Thinned outline_{1 << 10};
};

} // namespace warpfield
