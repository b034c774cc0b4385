// The block explorer: the launch grid over the field, what the kernel takes, and the study of block shapes.
#include "engine/teaching/lab/launch_grid.h"
#include "engine/teaching/lab/presets.h"
#include "engine/teaching/lab/recording.h"
#include "ui/field_view.h"
#include "ui/lab/examples.h"
#include "ui/lab/following_tab.h"
#include "ui/lab/last_block.h"
#include "ui/lab/launch_grid_layer.h"
#include "ui/lab/study_view.h"
#include "ui/lab/tabs.h"
#include "ui/readout_panel.h"
#include "ui/status_bar.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QPointer>

namespace warpfield {
namespace {

QString overhangRemark(const Frame& frame) {
    if (!frame.launch.threadPerPoint)
        return "Threads of this kernel have no point of their own, so none hangs over the edge.";
    const QString lastBlock = "At the right is the last block, with its idle threads in red.";
    return overhangOf(frame).empty()
               ? lastBlock
               : "The hatching is the overhang: threads past the end of the grid. " + lastBlock;
}

class BlocksTab final : public FollowingTab {
public:
    BlocksTab(SettingsModel& model, const FrameSource& frames, FieldView& field, StatusBar& status,
              ExportMenu& exports, MeasurementBar& measurements)
        : FollowingTab(frames), model_(model), status_(status), field_(&field),
          view_(new StudyView(exports, measurements, "Block sweep plot",
                              "Sweep the block shapes to see their times beside their occupancy.",
                              exampleBlockSweep)) {
        QPushButton* study =
            makeButton("Sweep the block shapes", "Time each shape on this scene, and apply the best");
        QPushButton* recorded = makeButton("Recorded", originText(recordedDevice(), true));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(study, 1);
        buttons->addWidget(recorded);
        auto* threads = new QHBoxLayout;
        threads->addWidget(remark_, 1);
        threads->addWidget(lastBlock_);
        lastBlock_->setToolTip("The threads of the last block, one warp per row");
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(readouts_);
        layout->addLayout(threads);
        layout->addLayout(buttons);
        layout->addWidget(view_, 1);

        measurements.startOn(
            study, [this] { return view_->workFor(blockStudy(model_.settings()), [this] { applyBest(); }); });
        connect(recorded, &QPushButton::clicked, this,
                [this] { view_->showTable(recordedBlockStudy(model_.settings())); });
        const auto offerRecording = [this, recorded] {
            recorded->setVisible(!recordedBlockStudy(model_.settings()).rows.empty());
            if (view_->table().recorded) // Another kernel has another recording, or none.
                recorded->click();
        };
        connect(&model, &SettingsModel::changed, this, offerRecording);
        offerRecording();
        recorded->click(); // As an example.
    }

private:
    void applyBest() {
        const QString best = view_->table().fastest().text("block");
        model_.edit("block", best);
        status_.say("Applied the fastest block, " + best + '.');
    }

    void showFrame(const Frame& frame) override {
        const LaunchFacts facts = launchFacts(frame);
        const std::vector<bool> atWork = lastBlockAtWork(frame);
        readouts_->showReadouts(facts.readouts);
        remark_->setText(facts.remark + ' ' + overhangRemark(frame));
        lastBlock_->showThreads(atWork);
        showOverhang(*field_, frames());
    }

    void showEvent(QShowEvent* event) override {
        FollowingTab::showEvent(event);
        field_->setLayer("launch grid", launchGridLayer(frames()));
    }

    void hideEvent(QHideEvent* /*event*/) override {
        if (!field_)
            return;
        field_->setLayer("launch grid", {});
        hideOverhang(*field_);
    }

    SettingsModel& model_;
    StatusBar& status_;
    QPointer<FieldView> field_; ///< It goes first when the window closes.
    ReadoutPanel* readouts_ = new ReadoutPanel;
    QLabel* remark_ = makeParagraph({}, "note");
    LastBlock* lastBlock_ = new LastBlock;
    StudyView* view_;
};

} // namespace

QWidget* makeBlocksTab(SettingsModel& model, const FrameSource& frames, FieldView& field, StatusBar& status,
                       ExportMenu& exports, MeasurementBar& measurements) {
    return new BlocksTab(model, frames, field, status, exports, measurements);
}

} // namespace warpfield
