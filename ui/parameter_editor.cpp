#include "ui/parameter_editor.h"

#include "ui/theme.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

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

ParameterEditor::ParameterEditor(const Parameter& parameter, Form form) : parameter_(parameter), form_(form) {
    setObjectName(parameter.key);
    setToolTip(parameter.help);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);

    const Editor editor = parameter.value.editor;
    if (editor == Editor::Switch) {
        grid->addWidget(makeSwitch());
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
        QWidget* field = editor == Editor::Text ? makeBox() : makeFileButton();
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(field, 0, 2);
        grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Absorption, 1/m"));
        grid->setColumnStretch(2, 1);
    } else if (parameter.value.options.size() > 3) {
        grid->addWidget(makeMenu(), 0, 2, Qt::AlignRight);
    } else if (form == Form::Panel && parameter.label.size() + parameter.value.syntax.size() > 26) {
        grid->addWidget(makeButtons(), 1, 0, 1, 3);
    } else {
        grid->addWidget(makeButtons(), 0, 2, Qt::AlignRight);
    }

    if (parameter.meaning) {
        meaning_ = makeLabel({}, "note");
        meaning_->setWordWrap(true);
        grid->addWidget(meaning_, 2, 0, 1, 3);
    }
    if (form == Form::Bar)
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void ParameterEditor::showSettings(const Settings& settings, Processor processor) {
    const QSignalBlocker quiet(this);
    for (const auto& display : displays_)
        display(parameter_.value.format(settings));
    if (slider_ != nullptr)
        slider_->setValue(nearestStop(parameter_, settings));
    if (meaning_ != nullptr)
        meaning_->setText(parameter_.meaning(settings, processor));
    matters_ = !parameter_.matters || parameter_.matters(settings);
    setUnfolded(unfolded_);
}

void ParameterEditor::setUnfolded(bool unfolded) {
    unfolded_ = unfolded;
    if (parentWidget() != nullptr || !unfolded_ || !matters_) // Shown without a parent, it would be a window.
        setVisible(unfolded_ && matters_);
}

QWidget* ParameterEditor::makeFileButton() {
    auto* button = new QPushButton;
    button->setAccessibleName(parameter_.label);
    button->setProperty("segment", true);
    connect(button, &QPushButton::clicked, this, &ParameterEditor::fileWanted);
    displays_.emplace_back([button](const QString& path) {
        const QString name =
            button->fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 120);
        button->setText(path.isEmpty() ? "Open…" : QString(name).replace('&', "&&"));
    });
    return button;
}

QWidget* ParameterEditor::makeButtons() {
    auto* strip = new QWidget;
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins({});
    row->setSpacing(2);
    auto* group = new QButtonGroup(strip);
    for (const QString& option : parameter_.value.options) {
        auto* button = new QPushButton(option);
        button->setObjectName(option);
        button->setAccessibleName(parameter_.label + ' ' + option);
        button->setProperty("segment", true);
        button->setCheckable(true);
        button->setMinimumWidth(std::max(36, button->fontMetrics().horizontalAdvance(option) + 16));
        if (const QString obstacle = parameter_.obstacle ? parameter_.obstacle({}, option) : QString();
            !obstacle.isEmpty()) {
            button->setEnabled(false);
            button->setToolTip("Not available: " + obstacle + '.');
        }
        group->addButton(button);
        row->addWidget(button);
        connect(button, &QPushButton::toggled, this, [this, option](bool chosen) {
            if (chosen)
                emit edited(parameter_.key, option);
        });
        displays_.emplace_back(
            [button, option](const QString& value) { button->setChecked(value == option); });
    }
    return strip;
}

QWidget* ParameterEditor::makeMenu() {
    auto* menu = new QComboBox;
    menu->setAccessibleName(parameter_.label);
    menu->addItems(parameter_.value.options);
    connect(menu, &QComboBox::textActivated, this,
            [this](const QString& text) { emit edited(parameter_.key, text); });
    displays_.emplace_back([menu](const QString& value) {
        menu->setPlaceholderText(value);
        menu->setCurrentIndex(menu->findText(value));
    });
    return menu;
}

QWidget* ParameterEditor::makeSwitch() {
    auto* box = new QCheckBox(parameter_.label);
    connect(box, &QCheckBox::toggled, this,
            [this](bool on) { emit edited(parameter_.key, on ? "on" : "off"); });
    displays_.emplace_back([box](const QString& value) { box->setChecked(value == "on"); });
    return box;
}

QWidget* ParameterEditor::makeBox() {
    auto* box = new QLineEdit;
    box->setAccessibleName(parameter_.label);
    box->setAlignment(Qt::AlignRight);
    if (parameter_.value.editor == Editor::Slider)
        box->setFixedWidth(
            box->fontMetrics().horizontalAdvance(form_ == Form::Bar ? "000000" : "0000x00000") + 14);
    connect(box, &QLineEdit::editingFinished, this, [this, box] {
        if (box->isModified()) {
            box->setModified(false);
            emit edited(parameter_.key, box->text());
        }
    });
    displays_.emplace_back([this, box](const QString& value) {
        if (box->isModified() || box->text() == value) // Leave alone what is still being typed.
            return;
        box->setText(value);
        box->setCursorPosition(0);
        if (parameter_.value.editor == Editor::Text) // A formula may be far longer than its box.
            box->setToolTip("<p>" + value.toHtmlEscaped() + "</p><p>" + parameter_.help + "</p>");
    });
    return box;
}

QWidget* ParameterEditor::makeSlider() {
    const QStringList& stops = parameter_.value.options;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(parameter_.label);
    slider->setRange(0, static_cast<int>(stops.size()) - 1);
    slider->setPageStep(1);
    slider->setMinimumWidth(130);
    connect(slider, &QSlider::valueChanged, this,
            [this, &stops](int stop) { emit edited(parameter_.key, stops[stop]); });
    slider_ = slider;
    return slider;
}

} // namespace warpfield
