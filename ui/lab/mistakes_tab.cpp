// The "break it" switches, with what each does and the run's read-outs, in which the symptom shows.
#include "engine/core/simulation_type.h"
#include "engine/teaching/lab/mistakes.h"
#include "ui/lab/following_tab.h"
#include "ui/lab/tabs.h"
#include "ui/readout_panel.h"
#include "ui/table_panel.h"
#include "ui/timing_plot.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QRadioButton>

namespace warpfield {
namespace {

class MistakesTab final : public FollowingTab {
public:
    MistakesTab(SettingsModel& model, const FrameSource& frames) : FollowingTab(frames) {
        auto* layout = new QVBoxLayout(this);
        for (const KnownMistake& known : knownMistakes()) {
            auto* button = new QRadioButton(known.label);
            button->setObjectName(known.label);
            switches_->addButton(button, static_cast<int>(known.mistake));
            layout->addWidget(button);
        }
        layout->addWidget(explanation_);
        layout->addWidget(changes_);
        layout->addWidget(example_, 0, Qt::AlignLeft);
        layout->addWidget(readouts_);
        layout->addWidget(speeds_);
        layout->addWidget(tables_);
        layout->addStretch();

        changes_->setObjectName("changes for the mistake");
        speeds_->hide();
        connect(switches_, &QButtonGroup::idClicked, this, [this, &model](int id) {
            const Showing showing = withMistake(model.settings(), static_cast<Mistake>(id));
            model.replace(showing.settings);
            changes_->setText("So that it shows, you now have " + showing.changes + '.');
            changes_->setVisible(!showing.changes.isEmpty());
        });
        connect(&model, &SettingsModel::opened, speeds_, &TimingPlot::clear);
        connect(example_, &QPushButton::clicked, this,
                [&model] { model.replace(exampleOf(model.settings().mistake, model.settings())); });
        connect(&model, &SettingsModel::changed, this, &MistakesTab::showSettings);
        showSettings(model.settings());
    }

private:
    void showSettings(const Settings& settings) {
        const auto id = static_cast<int>(settings.mistake);
        switches_->button(id)->setChecked(true);
        explanation_->setText(knownMistakes()[id].explanation);
        changes_->hide();
        example_->setVisible(settings.mistake != Mistake::None);
    }

    /// The only symptom of a launch for each node is its speed, which needs that of the sound run beside it.
    void compareSpeeds(const Frame& frame) {
        const Mistake mistake = frame.settings.mistake;
        const bool compared = frame.settings.type->mistakes.contains(Mistake::LaunchPerNode) &&
                              (mistake == Mistake::None || mistake == Mistake::LaunchPerNode);
        if (compared && frame.timing.secondsPerStep > 0)
            speeds_->record(frame.timing);
        speeds_->setVisible(compared && (mistake != Mistake::None || speeds_->bars().size() > 1));
    }

    void showFrame(const Frame& frame) override {
        compareSpeeds(frame);
        readouts_->showReadouts(frame.readouts);
        // The tables repeat the results panel's, so they yield when a large font leaves no room.
        const bool room = height() > 34 * fontMetrics().height();
        std::vector<Table> findings = frame.tables;
        std::erase_if(findings,
                      [&](const Table& table) { return !room || table.role != Table::Role::Finding; });
        tables_->showTables(findings);
    }

    QButtonGroup* switches_ = new QButtonGroup(this);
    QLabel* explanation_ = makeParagraph({});
    QLabel* changes_ = makeParagraph({}, "");
    TimingPlot* speeds_ = new TimingPlot;
    QPushButton* example_ = makeButton("Open the example", "A scene in which this mistake shows well");
    ReadoutPanel* readouts_ = new ReadoutPanel;
    TablePanel* tables_ = new TablePanel;
};

} // namespace

QWidget* makeMistakesTab(SettingsModel& model, const FrameSource& frames) {
    return new MistakesTab(model, frames);
}

} // namespace warpfield
