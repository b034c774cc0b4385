#include "ui/parameter_editor.h"

#include "ui/formula_box.h"
#include "ui/row_control.h"
#include "ui/widgets.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSlider>
#include <QStandardItemModel>

#include <cmath>

namespace warpfield {
namespace {

/// The stop at which a slider rests for a value that was typed.
int nearestStop(const Parameter& parameter, const Settings& settings) {
    const double value = parameter.value.magnitude(settings);
    const auto distance = [&, probe = settings](const QString& stop) mutable {
        parameter.value.parse(probe, stop);
        return std::abs(parameter.value.magnitude(probe) - value);
    };
    const QStringList& stops = parameter.value.options;
    return static_cast<int>(std::ranges::min_element(stops, {}, distance) - stops.begin());
}

} // namespace

ParameterEditor::ParameterEditor(const Parameter& parameter, Form form, RowControl* control)
    : parameter_(parameter), form_(form) {
    setObjectName(parameter.key);
    setToolTip(parameter.help);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);

    const Editor editor = parameter.value.editor;
    if (control != nullptr || editor == Editor::Switch) {
        grid->addWidget(control != nullptr ? adopt(control) : makeSwitch());
        return;
    }
    grid->addWidget(makeLabel(parameter.label), 0, 0);
    if (editor == Editor::Slider) {
        if (form == Form::Panel)
            grid->addWidget(makeSlider(), 1, 0, 1, 3);
        else
            grid->addWidget(makeSlider(), 0, 1);
        grid->addWidget(makeBox(), 0, 2, Qt::AlignRight);
    } else if (editor == Editor::Text || editor == Editor::File) {
        QLabel* fault = makeLabel({}, "fault");
        grid->addWidget(fault, 1, 0, 1, 3);
        fault->hide();
        QWidget* field = editor == Editor::Text ? makeFormulaBox(fault) : makeFileButton();
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(field, 0, 2);
        if (form == Form::Panel)
            grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Absorption, 1/m"));
        else
            grid->setColumnMinimumWidth(2, fontMetrics().horizontalAdvance("0000000000"));
        grid->setColumnStretch(2, 1);
    } else if (parameter.value.options.size() > 3) {
        grid->addWidget(makeMenu(), 0, 2, Qt::AlignRight);
    } else if (form == Form::Panel && parameter.label.size() + parameter.value.syntax.size() > 26) {
        grid->addWidget(makeButtons(), 1, 0, 1, 3);
    } else {
        grid->addWidget(makeButtons(), 0, 2, Qt::AlignRight);
    }

    if (parameter.meaning && form == Form::Panel) {
        meaning_ = makeParagraph({}, "note");
        grid->addWidget(meaning_, 2, 0, 1, 3);
    }
    if (form == Form::Bar)
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void ParameterEditor::showSettings(const Settings& settings, Processor processor) {
    const QSignalBlocker quiet(this);
    for (const auto& display : displays_)
        display(settings, parameter_.value.format(settings));
    if (slider_ != nullptr)
        slider_->setValue(nearestStop(parameter_, settings));
    if (meaning_ != nullptr) {
        meaning_->setText(parameter_.meaning(settings, processor));
        meaning_->setVisible(!meaning_->text().isEmpty());
    }
    matters_ = parameter_.mattersTo(settings);
    setUnfolded(unfolded_);
}

void ParameterEditor::setUnfolded(bool unfolded) {
    unfolded_ = unfolded;
    if (parentWidget() != nullptr || !unfolded_ || !matters_) // Shown without a parent, it would be a window.
        setVisible(unfolded_ && matters_);
}

void ParameterEditor::setSliderVisible(bool visible) {
    if (slider_ != nullptr)
        slider_->setVisible(visible);
}

void ParameterEditor::choose(const QString& text) {
    emit edited(parameter_.key, text);
    emit finished();
}

QString ParameterEditor::obstacleTo(const Settings& settings, const QString& option) const {
    const QString obstacle = parameter_.obstacle ? parameter_.obstacle(settings, option) : QString();
    return obstacle.isEmpty() ? obstacle : "Not available: " + obstacle + '.';
}

QWidget* ParameterEditor::makeFormulaBox(QLabel* fault) {
    auto* box = new FormulaBox(parameter_, fault);
    connect(box, &FormulaBox::entered, this,
            [this](const QString& text) { emit edited(parameter_.key, text); });
    connect(box, &FormulaBox::finished, this, &ParameterEditor::finished);
    displays_.emplace_back([box](const Settings& settings, const QString&) { box->showSettings(settings); });
    return box;
}

QWidget* ParameterEditor::adopt(RowControl* control) {
    connect(control, &RowControl::edited, this,
            [this](const QString& text) { emit edited(parameter_.key, text); });
    connect(control, &RowControl::finished, this, &ParameterEditor::finished);
    displays_.emplace_back(
        [control](const Settings& settings, const QString&) { control->showSettings(settings); });
    return control;
}

QWidget* ParameterEditor::makeFileButton() {
    QPushButton* button = makeButton({});
    button->setAccessibleName(parameter_.label);
    connect(button, &QPushButton::clicked, this, [this] { emit fileRequested(parameter_.key); });
    displays_.emplace_back([button](const Settings&, const QString& path) {
        const QString name = button->fontMetrics().elidedText(
            QFileInfo(path).fileName().section(" cells (", 0, 0), Qt::ElideMiddle, 120);
        button->setText(path.isEmpty() ? "Open…" : QString(name).replace('&', "&&"));
    });
    return button;
}

QWidget* ParameterEditor::makeButtons() {
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(2);
    auto* group = new QButtonGroup(buttons);
    for (const QString& option : parameter_.value.options) {
        QPushButton* button = makeButton(option);
        button->setAccessibleName(parameter_.label + ' ' + option);
        button->setCheckable(true);
        button->setMinimumWidth(std::max(36, button->fontMetrics().horizontalAdvance(option) + 16));
        group->addButton(button);
        row->addWidget(button);
        connect(button, &QPushButton::toggled, this, [this, option](bool chosen) {
            if (chosen)
                choose(option);
        });
        displays_.emplace_back([this, button, option](const Settings& settings, const QString& value) {
            button->setChecked(value == option);
            button->setToolTip(obstacleTo(settings, option));
            button->setEnabled(button->toolTip().isEmpty());
        });
    }
    return buttons;
}

QWidget* ParameterEditor::makeMenu() {
    auto* menu = new QComboBox;
    menu->setAccessibleName(parameter_.label);
    menu->addItems(parameter_.value.options);
    menu->setMaxVisibleItems(menu->count());
    if (form_ == Form::Panel)
        leaveWheelToPage(*menu);
    connect(menu, &QComboBox::textActivated, this, &ParameterEditor::choose);
    displays_.emplace_back([this, menu](const Settings& settings, const QString& value) {
        for (int index = 0; index < menu->count(); ++index) {
            QStandardItem* item = static_cast<QStandardItemModel*>(menu->model())->item(index);
            item->setToolTip(obstacleTo(settings, item->text()));
            item->setEnabled(item->toolTip().isEmpty());
        }
        menu->setPlaceholderText(value);
        menu->setCurrentIndex(menu->findText(value));
    });
    return menu;
}

QWidget* ParameterEditor::makeSwitch() {
    auto* box = new QCheckBox(parameter_.label);
    connect(box, &QCheckBox::toggled, this, [this](bool on) { choose(on ? "on" : "off"); });
    displays_.emplace_back([box](const Settings&, const QString& value) { box->setChecked(value == "on"); });
    return box;
}

QWidget* ParameterEditor::makeBox() {
    const bool hasSides = parameter_.value.syntax.contains(QRegularExpression("x[A-Z]"));
    QLineEdit* box = makeNarrowBox(form_ == Form::Bar && !hasSides ? "000000" : "0000x00000");
    box->setAccessibleName(parameter_.label);
    connect(box, &QLineEdit::editingFinished, this, [this, box] {
        if (box->isModified()) {
            box->setModified(false);
            emit finished();
            choose(box->text());
        }
    });
    displays_.emplace_back([box](const Settings&, const QString& value) {
        if (box->isModified() || box->text() == value) // Leave alone what is still being typed.
            return;
        box->setText(value);
        box->setCursorPosition(0);
    });
    return box;
}

QWidget* ParameterEditor::makeSlider() {
    const QStringList& stops = parameter_.value.options;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(parameter_.label);
    slider->setRange(0, static_cast<int>(stops.size()) - 1);
    slider->setPageStep(1);
    if (form_ == Form::Panel)
        leaveWheelToPage(*slider);
    slider->setMinimumWidth(form_ == Form::Bar ? 110 : 130);
    connect(slider, &QSlider::valueChanged, this,
            [this, &stops](int stop) { emit edited(parameter_.key, stops[stop]); });
    connect(slider, &QSlider::sliderReleased, this, &ParameterEditor::finished);
    slider_ = slider;
    return slider;
}

} // namespace warpfield
