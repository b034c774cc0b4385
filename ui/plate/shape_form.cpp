#include "ui/plate/shape_form.h"

#include "engine/core/plane_points.h"
#include "engine/core/text.h"
#include "engine/simulations/plate/drawing/ink_text.h"
#include "engine/simulations/plate/units.h"
#include "ui/plate/shape_geometry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace warpfield {
namespace {

const BoxForm::Style shapeFormStyle{.prefix = "shape "};

bool hasTwoPoints(const DrawnShape& shape) {
    return shape.form == DrawnShape::Form::Line || shape.form == DrawnShape::Form::Rectangle;
}

bool isCircle(const DrawnShape& shape) {
    return shape.form == DrawnShape::Form::Circle;
}

bool isBrushStroke(const DrawnShape& shape) {
    return shape.form == DrawnShape::Form::Brush;
}

} // namespace

/// A rectangle's corners are "from" and "to", not left and right, which would swap while they are being
/// typed.
std::vector<ShapeForm::Measure> ShapeForm::measures() {
    const auto xOf = [](const QString& label, auto applies, std::size_t point) {
        return Measure{label, applies, [point](const DrawnShape& shape) { return shape.points[point].x(); },
                       [point](DrawnShape& shape, double x) { shape.points[point].setX(x); }};
    };
    const auto yOf = [](const QString& label, auto applies, std::size_t point) {
        return Measure{label, applies, [point](const DrawnShape& shape) { return shape.points[point].y(); },
                       [point](DrawnShape& shape, double y) { shape.points[point].setY(y); }};
    };
    const auto sideOfStroke = [](const QString& label, double Region::*side, QPointF direction) {
        return Measure{label, isBrushStroke,
                       [side](const DrawnShape& shape) { return boundsOf(shape).*side; },
                       [side, direction](DrawnShape& shape, double place) {
                           shape = shifted(shape, (place - boundsOf(shape).*side) * direction);
                           if (std::max(boundsOf(shape).right, boundsOf(shape).top) > farthest)
                               refuse("that would take the stroke too far from the plate");
                       }};
    };
    return {xOf("From x", hasTwoPoints, 0),
            xOf("To x", hasTwoPoints, 1),
            yOf("From y", hasTwoPoints, 0),
            yOf("To y", hasTwoPoints, 1),
            xOf("Centre x", isCircle, 0),
            yOf("Centre y", isCircle, 0),
            {"Radius", isCircle, &DrawnShape::radius,
             [](DrawnShape& shape, double radius) {
                 if (radius <= 0)
                     refuse("a radius must be more than 0");
                 shape.radius = radius;
             }},
            sideOfStroke("Left", &Region::left, {1, 0}),
            sideOfStroke("Bottom", &Region::bottom, {0, 1}),
            {"Line width", std::not_fn(&DrawnShape::filled), &DrawnShape::width,
             [](DrawnShape& shape, double width) {
                 if (width < 0)
                     refuse("a width cannot be negative");
                 shape.width = width;
             }}};
}

ShapeForm::ShapeForm() : BoxForm(shapeFormStyle) {
    name_ = addBox(
        "Name", "What the results call it. Shapes of one name share one heat flow.",
        [](const QString& text) { checkShapeName(text.trimmed()); },
        [this](const QString& text) { shape_.name = text; });
    addInk();
    for (const Measure& measure : measures())
        addMeasure(measure);
    filled_ = new QCheckBox("Filled");
    addSwitch(filled_);
    connect(filled_, &QCheckBox::clicked, this, [this](bool filled) {
        shape_.filled = filled;
        sendWholeStep();
    });
}

void ShapeForm::addInk() {
    kind_ = new QComboBox;
    for (const InkChoice& choice : inkChoices)
        kind_->addItem(choice.name, static_cast<int>(choice.kind));
    addMenu("Ink", kind_);
    connect(kind_, &QComboBox::activated, this, [this](int index) {
        if (usualInks_.at(index).kind == shape_.ink.kind)
            return;
        shape_.ink = usualInks_[index];
        sendWholeStep();
    });
    ink_ = new InkForm(shapeFormStyle);
    connect(ink_, &BoxForm::edited, this, [this] { shape_.ink = ink_->ink(); }); // Before it is passed on.
    addForm(ink_);
}

void ShapeForm::addMeasure(const Measure& measure) {
    const auto with = [this, measure](const QString& text) {
        DrawnShape shape = shape_;
        if (measure.applies(shape))
            measure.set(shape, parseNumber(text, -farthest, farthest));
        return shape;
    };
    measures_.emplace_back(measure, addBox(measure.label, "In the plate's coordinates.", with,
                                           [this, with](const QString& text) { shape_ = with(text); }));
}

void ShapeForm::sendWholeStep() {
    emit finished();
    emit edited();
    emit finished();
}

void ShapeForm::showShape(std::size_t index, const PlateSettings& plate) {
    shape_ = plate.shapes[index];
    usualInks_.clear();
    for (const InkChoice& choice : inkChoices)
        usualInks_.push_back(usualInk(choice.kind, plate));

    name_.box->follow(shape_.name);
    name_.box->setPlaceholderText(nameInResults({}, index));
    kind_->setCurrentIndex(kind_->findData(static_cast<int>(shape_.ink.kind)));
    ink_->showInk(shape_.ink, plate);
    const QString unit = unitsOf(plate).length;
    for (const auto& [measure, entry] : measures_) {
        if (measure.applies(shape_))
            entry.box->follow(lengthText(measure.get(shape_)));
        else
            entry.box->reset({});
        entry.unit->setText(unit);
        entry.setVisible(measure.applies(shape_));
    }
    filled_->setChecked(shape_.filled);
    filled_->setVisible(enclosesArea(shape_.form));
}

void ShapeForm::dropTyping() {
    name_.box->reset({});
    ink_->dropTyping();
    for (const auto& [measure, entry] : measures_)
        entry.box->reset({});
}

} // namespace warpfield
