#include "ui/plate/ink_bar.h"

#include "engine/core/plane_points.h"
#include "engine/core/text.h"
#include "engine/simulations/plate/grid.h"
#include "engine/simulations/plate/units.h"
#include "ui/plate/ink_form.h"
#include "ui/plate/shape_geometry.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>

namespace warpfield {
namespace {

/// A round fiftieth of the plate.
double usualStrokeWidth(const PlateSettings& plate) {
    const double side = plate.extent ? std::min(plate.extent->width(), plate.extent->height()) : 1;
    return QString::number(side / 50, 'g', 1).toDouble();
}

} // namespace

InkBar::InkBar(SettingsModel& model)
    : inks_(new QButtonGroup(this)),
      inkForm_(new InkForm({.orientation = Qt::Horizontal, .sends = CheckedBox::Sends::AtOnce})),
      help_(makeLabel({}, "hint")), widthBox_(makeNarrowBox("0.00000")), widthUnit_(makeLabel({}, "note")),
      filled_(new QCheckBox("Filled")) {
    help_->setAlignment(Qt::AlignCenter);
    auto* values = new QHBoxLayout;
    values->addStrut(fontMetrics().height() + 12); // As tall as a menu, so that no ink moves the field.
    values->addWidget(inkForm_);
    values->addWidget(help_);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    rows->addLayout(makeChoices());
    rows->addLayout(values);

    connect(inks_, &QButtonGroup::idToggled, this, &InkBar::refresh);
    connect(filled_, &QCheckBox::toggled, this, &InkBar::refresh);
    connect(widthBox_, &QLineEdit::textEdited, this, &InkBar::readWidth);
    connect(inkForm_, &BoxForm::edited, this, [this] {
        edited_[ink().kind] = inkForm_->ink();
        refresh();
    });
    followSettings(model.settings());
    connect(&model, &SettingsModel::changed, this, &InkBar::followSettings);
}

QBoxLayout* InkBar::makeChoices() {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addStretch();
    for (int index = 0; index < std::ssize(inkChoices); ++index) {
        QPushButton* button = makeButton(inkChoices.at(index).name, inkChoices.at(index).help);
        button->setCheckable(true);
        button->setChecked(index == 0);
        inks_->addButton(button, index);
        row->addWidget(button);
    }
    widthBox_->setObjectName("Width");
    widthBox_->setAccessibleName("Width");
    widthBox_->setToolTip("Of a stroke, in the plate's coordinates. 0 is one cell.");
    filled_->setObjectName("Filled");
    filled_->setChecked(true);
    row->addSpacing(8);
    row->addWidget(makeLabel("Width"));
    row->addSpacing(2);
    row->addWidget(widthBox_);
    row->addWidget(widthUnit_);
    row->addSpacing(8);
    row->addWidget(filled_);
    row->addStretch();
    return row;
}

void InkBar::setForm(DrawnShape::Form form) {
    form_ = form;
    refresh();
}

ShapeInk InkBar::ink() const {
    const ShapeInk::Kind kind = inkChoices.at(inks_->checkedId()).kind;
    return edited_.contains(kind) ? edited_.at(kind) : usualInk(kind, plate_);
}

DrawnShape InkBar::nextShape() const {
    const bool filled = filled_->isChecked() && enclosesArea(form_);
    return {.form = form_, .ink = ink(), .width = filled ? 0 : strokeWidth_, .filled = filled};
}

/// A width that suited one plate may cover the whole of the next, so it starts afresh with the extent.
void InkBar::followSettings(const Settings& settings) {
    if (offers(settings, "shapes"))
        plate_ = settings.as<PlateSettings>();
    if (const double usual = usualStrokeWidth(plate_); std::exchange(usualWidth_, usual) != usual) {
        widthBox_->setText(lengthText(usual));
        readWidth();
    }
    refresh();
}

void InkBar::readWidth() {
    try {
        strokeWidth_ = parseNumber(widthBox_->text(), 0, gridOf(plate_).width);
        setRole(widthBox_, "");
    } catch (const InputError&) {
        setRole(widthBox_, "problem"); // The last good number stays in use.
    }
    emit changed();
}

void InkBar::refresh() {
    const DrawnShape shape = nextShape();
    const bool hasValues = shape.ink != ShapeInk{.kind = shape.ink.kind};
    inkForm_->showInk(shape.ink, plate_);
    help_->setText(inkChoices.at(inks_->checkedId()).help + QString('.'));
    inkForm_->setVisible(hasValues);
    help_->setVisible(!hasValues);
    widthBox_->setEnabled(!shape.filled);
    widthUnit_->setText(unitsOf(plate_).length);
    filled_->setEnabled(enclosesArea(form_));
    emit changed();
}

} // namespace warpfield
