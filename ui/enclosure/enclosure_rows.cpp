#include "ui/enclosure/enclosure_rows.h"

#include "engine/simulations/enclosure/assignments.h"
#include "engine/simulations/enclosure/display/ray_detail.h"
#include "ui/enclosure/named_values.h"
#include "ui/enclosure/value_popup.h"
#include "ui/enclosure/view_chooser.h"
#include "ui/formula_box.h"
#include "ui/frame_source.h"
#include "ui/settings_model.h"
#include "ui/widgets.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QToolButton>

namespace warpfield {
namespace {

/// With the label in its first column, lined up with those of the usual controls.
QGridLayout* labelledGrid(QWidget& row, const QString& label) {
    auto* grid = new QGridLayout(&row);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->setColumnMinimumWidth(0, row.fontMetrics().horizontalAdvance("Absorption, 1/m") + 10);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeLabel(label), 0, 0);
    return grid;
}

QToolButton* makeSideButton(const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(help);
    button->setAccessibleName(help);
    button->setProperty("role", "side");
    return button;
}

/// A property of the gas, with a button that shows it whole and offers the arrays.
class GasRow final : public RowControl {
public:
    GasRow(const Parameter& row, const NamedSetting& setting, SettingsModel& model, const FrameSource& frames)
        : row_(row), setting_(setting), model_(model), frames_(frames) {
        QLabel* fault = makeLabel({}, "fault");
        box_ = new FormulaBox(row, fault);
        box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QToolButton* more = makeSideButton("…", "Read the whole formula, or choose an array");
        QGridLayout* grid = labelledGrid(*this, row.label);
        grid->addWidget(box_, 0, 1);
        grid->addWidget(more, 0, 2);
        grid->addWidget(fault, 1, 0, 1, 3);
        connect(box_, &CheckedBox::entered, this, &RowControl::edited);
        connect(box_, &CheckedBox::finished, this, &RowControl::finished);
        connect(more, &QToolButton::clicked, this, &GasRow::openPopup);
    }

    void showSettings(const Settings& settings) override { box_->showSettings(settings); }

private:
    void openPopup() {
        const Settings settings = model_.settings();
        const RayDetail* detail = frames_.frame() != nullptr ? RayDetail::of(*frames_.frame()) : nullptr;
        const auto check = [&row = row_, settings](const QString& text) {
            Settings trial = settings;
            row.value.parse(trial, text);
        };
        auto* popup =
            new ValuePopup({row_.label, row_.value.format(settings), row_.help,
                            detail != nullptr ? detail->geometry->arrayNames() : QStringList(), check},
                           this);
        const auto take = [this](const QString& text) {
            emit finished();
            emit edited(text);
            emit finished();
        };
        connect(popup, &ValuePopup::entered, this, take);
        connect(popup, &ValuePopup::arrayChosen, this,
                [take, named = (settings.as<RaySettings>().*setting_.values).named](const QString& array) {
                    take(assignmentsText({arrayValue(array), named})); // Volumes keep their own values.
                });
        connect(popup, &ValuePopup::abandoned, &model_, &SettingsModel::rejected);
        popup->showAt({mapToGlobal(QPoint()), size()});
    }

    const Parameter& row_;
    NamedSetting setting_;
    SettingsModel& model_;
    const FrameSource& frames_;
    FormulaBox* box_ = nullptr;
};

/// Unlike a mesh, which gives way to a shape, a data file needs a button that takes it away.
class DataFileRow final : public RowControl {
public:
    DataFileRow(const Parameter& row, SettingsModel& model)
        : open_(makeButton({})), close_(makeSideButton("×", "Use no data file")) {
        open_->setAccessibleName(row.label);
        open_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QGridLayout* grid = labelledGrid(*this, row.label);
        grid->addWidget(open_, 0, 1);
        grid->addWidget(close_, 0, 2);
        connect(open_, &QPushButton::clicked, &model, [&model, &row] { emit model.fileRequested(row.key); });
        connect(close_, &QToolButton::clicked, &model, [&model, &row] { model.edit(row.key, {}); });
    }

    void showSettings(const Settings& settings) override {
        const QString& path = settings.as<RaySettings>().data;
        const QString name = fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 105);
        open_->setText(path.isEmpty() ? "Open…" : QString(name).replace('&', "&&"));
        close_->setVisible(!path.isEmpty());
    }

private:
    QPushButton* open_;
    QToolButton* close_;
};

/// Stands for all the rows that the table of walls replaces, and sums them up.
class WallsRow final : public RowControl {
public:
    explicit WallsRow(const std::function<void()>& openWalls) : summary_(makeElidingLabel("note")) {
        QPushButton* button = makeButton("Edit…", "Open the table of walls");
        button->setAccessibleName("Edit the walls");
        QGridLayout* grid = labelledGrid(*this, "Walls");
        grid->addWidget(button, 0, 1);
        grid->addWidget(summary_, 1, 0, 1, 2);
        connect(button, &QPushButton::clicked, this, openWalls);
    }

    void showSettings(const Settings& settings) override {
        const auto& own = settings.as<RaySettings>();
        const auto brief = [this](const QString& value) {
            return fontMetrics().elidedText(value, Qt::ElideRight, 60);
        };
        const QString given = own.wallFlux.usual == "none" ? brief(own.wallTemperature.usual) + " K"
                                                           : brief(own.wallFlux.usual) + " W/m²";
        const qsizetype others = namesWithWallSettings(own).size();
        summary_->setText(QString("Emissivity %1, %2").arg(brief(own.emissivity.usual), given) +
                          (others == 0
                               ? QString()
                               : QString("; %1 %2").arg(others).arg(others == 1 ? "differs" : "differ")));
    }

private:
    QLabel* summary_;
};

bool isRayScene(const Settings& settings) {
    return settings.own.type() == typeid(RaySettings);
}

} // namespace

RowPresentation enclosureRowPresentation(SettingsModel& model, const FrameSource& frames,
                                         const std::function<void()>& openWalls) {
    const auto makeControl = [&model, &frames, openWalls](const Settings& settings,
                                                          const Parameter& row) -> RowControl* {
        if (!isRayScene(settings))
            return nullptr;
        for (const NamedSetting& setting : gasSettings)
            if (row.key == setting.key)
                return new GasRow(row, setting, model, frames);
        if (row.key == "data")
            return new DataFileRow(row, model);
        if (row.key == "emissivity")
            return new WallsRow(openWalls);
        return row.key == "view" ? new ViewChooser(model) : nullptr;
    };
    const auto isEssential = [](const Settings& settings, const Parameter& row) {
        return isRayScene(settings) && row.key == "scattering" &&
               valueText(settings, row.key).section(' ', -1) != "0";
    };
    const auto isElsewhere = [](const Settings& settings, const Parameter& row) {
        static const QStringList keys = words("wall-temperature wall-flux mirror wall sheet solid profile");
        return isRayScene(settings) && keys.contains(row.key);
    };
    return {makeControl, isEssential, isElsewhere};
}

} // namespace warpfield
