// Two values of one setting, side by side.
#include "engine/core/simulation_type.h"
#include "engine/teaching/lab/presets.h"
#include "engine/teaching/lab/race.h"
#include "kernels/progress.h"
#include "ui/export/export_menu.h"
#include "ui/export/report.h"
#include "ui/lab/combo_boxes.h"
#include "ui/lab/examples.h"
#include "ui/lab/lab_plot_view.h"
#include "ui/lab/race_maps.h"
#include "ui/lab/tabs.h"
#include "ui/widgets.h"

#include <QBoxLayout>

namespace warpfield {
namespace {

class RaceTab final : public QWidget {
public:
    RaceTab(SettingsModel& model, ExportMenu& exports, MeasurementBar& measurements)
        : model_(model), exports_(exports) {
        QPushButton* start = makeButton("Race", "Run this scene to its end with each of the two values");
        verdict_->setObjectName("verdict");
        verdict_->setAlignment(Qt::AlignCenter);
        caveats_->setObjectName("caveats");
        caveats_->setAlignment(Qt::AlignCenter);
        clear();
        for (QComboBox* value : values_) {
            value->setEditable(true);
            value->setInsertPolicy(QComboBox::NoInsert);
        }
        auto* row = new QHBoxLayout;
        row->addWidget(key_, 1);
        row->addWidget(values_[0], 1);
        row->addWidget(makeLabel("vs"));
        row->addWidget(values_[1], 1);
        row->addWidget(start);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(row);
        layout->addWidget(maps_, 2);
        layout->addWidget(verdict_);
        layout->addWidget(caveats_);
        layout->addWidget(plot_, 3);
        exports.offerPlot(*plot_);

        connect(key_, &QComboBox::currentIndexChanged, this, &RaceTab::suggestValues);
        connect(&model_, &SettingsModel::kindChanged, this, &RaceTab::listKeys);
        connect(&model_, &SettingsModel::opened, this, [this, &measurements] {
            measurements.stop();
            clear();
            suggestValues();
        });
        listKeys();
        measurements.startOn(start, [this, &measurements] { return plan(measurements); });
    }

private:
    void clear() {
        ++scene_;
        maps_->showStanding(nullptr, model_.settings());
        verdict_->clear();
        verdict_->hide();
        caveats_->hide();
        plot_->showPlot({});
    }

    void listKeys() {
        key_->clear();
        listSettings(*key_, model_.settings());
        key_->setCurrentIndex(key_->findData(model_.settings().type->lab(model_.settings()).raceKey));
    }

    void suggestValues() {
        const QString key = key_->currentData().toString();
        if (!offers(model_.settings(), key))
            return;
        for (QComboBox* value : values_) {
            value->clear();
            value->addItems(openOptions(model_.settings(), key));
        }
        const auto [first, second] = usualRace(model_.settings(), key);
        values_[0]->setCurrentText(first);
        values_[1]->setCurrentText(second);
    }

    Task::Work plan(MeasurementBar& measurements) {
        return [this, &measurements, scene = scene_, settings = model_.settings(),
                key = key_->currentData().toString(),
                values = std::array{values_[0]->currentText(), values_[1]->currentText()}](
                   const Progress& progress) {
            Race race(settings, key, values, progress);
            do {
                constexpr double secondsPerPicture = 0.15;
                constexpr double secondsPerTurn = 0.02;
                for (const Stopwatch watch; !race.finished() && watch.seconds() < secondsPerPicture;)
                    race.advance(secondsPerTurn);
                const auto standing = std::make_shared<const Standing>(race.standing({320, 320}));
                measurements.post([this, scene, standing] {
                    if (scene == scene_)
                        showStanding(standing);
                });
                progress(
                    qUtf8Printable(standing->lanes[0].position + " against " + standing->lanes[1].position),
                    race.progress());
            } while (!race.finished());
            measurements.post([this, finished = std::make_shared<const FinishedRace>(
                                         race, settings, Axis{key, {values[0], values[1]}}, progress)] {
                exports_.labWork().race = finished;
            });
        };
    }

    void showStanding(const std::shared_ptr<const Standing>& standing) {
        maps_->showStanding(standing, model_.settings());
        verdict_->setText(standing->verdict.isEmpty() ? "No verdict before both have finished"
                                                      : standing->verdict);
        setRole(verdict_, standing->verdict.isEmpty() ? "hint" : "figure");
        verdict_->show();
        caveats_->setText(standing->caveats);
        caveats_->setVisible(!standing->caveats.isEmpty());
        plot_->showPlot(standing->plot);
    }

    SettingsModel& model_;
    ExportMenu& exports_;
    QComboBox* key_ = makeComboBox("Setting to race");
    std::array<QComboBox*, 2> values_{makeComboBox("First value"), makeComboBox("Second value")};
    RaceMaps* maps_ = new RaceMaps;
    QLabel* verdict_ = makeParagraph({});
    QLabel* caveats_ = makeParagraph({});
    int scene_ = 0; ///< Counts the scenes, so that a race of an earlier one shows nothing more.
    LabPlotView* plot_ =
        new LabPlotView("Race plot",
                        "Choose a setting and two of its values, and press Race. Both run this "
                        "scene to its end, taking turns so that neither disturbs the other's time.",
                        exampleRace);
};

} // namespace

QWidget* makeRaceTab(SettingsModel& model, ExportMenu& exports, MeasurementBar& measurements) {
    return new RaceTab(model, exports, measurements);
}

} // namespace warpfield
