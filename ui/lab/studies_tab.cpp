// Parameter studies: speed against size, the order of the error, and any setting at all.
#include "engine/teaching/lab/presets.h"
#include "engine/teaching/lab/recording.h"
#include "ui/lab/combo_boxes.h"
#include "ui/lab/study_view.h"
#include "ui/lab/tabs.h"
#include "ui/status_bar.h"
#include "ui/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>

namespace warpfield {
namespace {

/// A setting, and a box for its values.
class AxisEditor {
public:
    AxisEditor(SettingsModel& model, const QString& name, bool optional)
        : key(makeComboBox(name)), model_(model), optional_(optional) {
        values->setObjectName(name + " values");
        values->setAccessibleName(values->objectName());
        values->setToolTip("The values, with commas or semicolons between them");
    }

    void list() const {
        key->clear();
        if (optional_)
            key->addItem("nothing else");
        listSettings(*key, model_.settings());
        key->setCurrentIndex(optional_ ? 0 : key->findData("size"));
        suggest();
    }

    void suggest() const {
        values->setEnabled(used());
        values->setText(used() ? usualValues(model_.settings(), key->currentData().toString()).join(", ")
                               : "");
        values->setCursorPosition(0);
    }

    [[nodiscard]] bool used() const { return key->currentData().isValid(); }
    [[nodiscard]] Axis axis() const {
        return parseAxis(model_.settings(), key->currentData().toString() + '=' + values->text());
    }

    QComboBox* key;
    QLineEdit* values = new QLineEdit;

private:
    SettingsModel& model_;
    bool optional_;
};

class StudiesTab final : public QWidget {
public:
    StudiesTab(SettingsModel& model, StatusBar& status, ExportMenu& exports, MeasurementBar& measurements)
        : model_(model), status_(status), measurements_(measurements),
          view_(new StudyView(exports, measurements, "Sweep plot", "Run a sweep, and its plot grows here.")),
          axes_{AxisEditor(model, "Setting to sweep", false), AxisEditor(model, "Second setting", true)} {
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(makePresets());
        layout->addWidget(asAside(makeOwnStudy()));
        layout->addWidget(view_, 1);
        view_->showTable(recordedStudy("launch")); // As an example.
    }

private:
    QLayout* makePresets() {
        auto* row = new QHBoxLayout;
        const auto add = [&](const char* text, const char* help, Study (*plan)(const Settings&)) {
            QPushButton* button = makeButton(text, help);
            measurements_.startOn(button, [this, plan] {
                return view_->workFor(plan(model_.settings()), [this] {
                    if (view_->table().columns.contains("spacing") &&
                        !view_->table().columns.contains("order"))
                        status_.warn("This plate has no exact solution, so there is no error to fit.");
                });
            });
            row->addWidget(button);
        };
        add("Size × launch", "From launch-bound to memory-bound, against the speed of a plain copy",
            sizeStudy);
        add("Size × kernel", "Each kernel against the speed of a plain copy", kernelStudy);
        add("Order of error", "This plate's error against the spacing, with the fitted order", orderStudy);

        QPushButton* recorded = makeButton("Recorded", originText(recordedDevice(), true));
        recorded->setMenu(new QMenu(recorded));
        for (const auto& [text, name] : {std::pair{"Size × launch", "launch"},
                                         {"Size × kernel", "kernels"},
                                         {"Tiny kernels", "tiny-kernels"},
                                         {"Three steps", "three-steps"},
                                         {"Nested struct", "nested-struct"},
                                         {"One launch per node", "ray-launches"}})
            recorded->menu()->addAction(text, this,
                                        [this, name = name] { view_->showTable(recordedStudy(name)); });
        row->addWidget(recorded);
        return row;
    }

    QWidget* makeOwnStudy() {
        auto* box = new QWidget;
        auto* grid = new QGridLayout(box);
        grid->setContentsMargins({});
        for (int row = 0; row < 2; ++row) {
            const AxisEditor& axis = axes_[row];
            grid->addWidget(makeLabel(row == 0 ? "Sweep" : "and"), row, 0);
            grid->addWidget(axis.key, row, 1);
            grid->addWidget(axis.values, row, 2);
            axis.list();
            connect(axis.key, &QComboBox::currentIndexChanged, this, [&axis] { axis.suggest(); });
            connect(&model_, &SettingsModel::kindChanged, this, [&axis] { axis.list(); });
        }
        QPushButton* run = makeButton("Run sweep", "Run this scene to its end with each of these values");
        run->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        grid->addWidget(run, 0, 3, 2, 1);
        grid->setColumnStretch(1, 3);
        grid->setColumnStretch(2, 4);
        measurements_.startOn(run, [this] {
            Study study{model_.settings(), {axes_[0].axis()}};
            if (axes_[1].used())
                study.axes.push_back(axes_[1].axis());
            return view_->workFor(study);
        });
        for (const AxisEditor& axis : axes_)
            connect(axis.values, &QLineEdit::returnPressed, run, &QPushButton::click);
        return box;
    }

    SettingsModel& model_;
    StatusBar& status_;
    MeasurementBar& measurements_;
    StudyView* view_;
    std::array<AxisEditor, 2> axes_;
};

} // namespace

QWidget* makeStudiesTab(SettingsModel& model, StatusBar& status, ExportMenu& exports,
                        MeasurementBar& measurements) {
    return new StudiesTab(model, status, exports, measurements);
}

} // namespace warpfield
