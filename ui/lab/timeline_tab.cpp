// Host calls above kernel times for each launch mode, and the captured graph.
#include "engine/core/devices.h"
#include "engine/teaching/lab/recording.h"
#include "ui/lab/graph_picture.h"
#include "ui/lab/tabs.h"
#include "ui/lab/track_view.h"
#include "ui/widgets.h"

#include <QBoxLayout>

namespace warpfield {
namespace {

class TimelineTab final : public QWidget {
public:
    TimelineTab(const SettingsModel& model, MeasurementBar& measurements) {
        origin_->setObjectName("timeline origin");
        auto* top = new QHBoxLayout;
        top->addWidget(origin_, 1);
        top->addWidget(measure_);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(top);
        layout->addWidget(new TrackView(timeline_), 1);
        layout->addWidget(makeLabel("The captured graph", "heading"));
        layout->addWidget(new GraphPicture(timeline_));
        layout->addWidget(cost_);
        showTimeline(recordedTimeline());

        if (const QString obstacle = gpuObstacle(); !obstacle.isEmpty()) {
            measure_->setEnabled(false);
            measure_->setToolTip("Not available: " + obstacle + '.');
            return;
        }
        measurements.startOn(measure_, [this, &model, &measurements] {
            return [this, &measurements, settings = model.settings()](const Progress&) {
                measurements.post([this, timeline = measureTimeline(settings)] { showTimeline(timeline); });
            };
        });
    }

private:
    void showEvent(QShowEvent* /*event*/) override {
        if (timeline_.recorded)
            measure_->click();
    }

    void showTimeline(const LaunchTimeline& timeline) {
        timeline_ = timeline;
        origin_->setText(originText(timeline.device, timeline.recorded) + ": " + timeline.conditions + '.');
        cost_->setText(
            QString(
                "Capturing took %1 and instantiating %2. Both are paid once, however often it is launched.")
                .arg(durationText(timeline.graph.captureSeconds),
                     durationText(timeline.graph.instantiateSeconds)));
        update();
    }

    LaunchTimeline timeline_;
    QLabel* origin_ = makeParagraph({}, "");
    QLabel* cost_ = makeParagraph({});
    QPushButton* measure_ =
        makeButton("Measure", "Trace a few sweeps in each mode, with this plate's size and block");
};

} // namespace

QWidget* makeTimelineTab(const SettingsModel& model, MeasurementBar& measurements) {
    return new TimelineTab(model, measurements);
}

} // namespace warpfield
