#include "ui/plate/draw_bar.h"

#include "engine/run/scenes.h"
#include "engine/simulations/plate/drawing/shape_text.h"
#include "ui/field_view.h"
#include "ui/icons.h"
#include "ui/widgets.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <array>

namespace warpfield {
namespace {

using Ink = ShapeInk::Kind;

struct ToolEntry {
    const char* name;
    Glyph glyph;
    Pen::Tool tool;
    DrawnShape::Form form;
    const char* advice;
};

const std::array toolEntries{
    ToolEntry{"Move", Glyph::Move, Pen::Tool::Move, {}, "Drag to pan, and scroll to zoom."},
    ToolEntry{"Brush", Glyph::Draw, Pen::Tool::Shape, DrawnShape::Form::Brush, "Drag to paint."},
    ToolEntry{"Line", Glyph::Line, Pen::Tool::Shape, DrawnShape::Form::Line,
              "Drag; Shift keeps it straight."},
    ToolEntry{"Rectangle", Glyph::Rectangle, Pen::Tool::Shape, DrawnShape::Form::Rectangle,
              "Drag from corner to corner; Shift makes a square."},
    ToolEntry{"Circle", Glyph::Circle, Pen::Tool::Shape, DrawnShape::Form::Circle, "Drag from the centre."},
    ToolEntry{"Probe",
              Glyph::Probe,
              Pen::Tool::Probe,
              {},
              "Click to place a probe. Drag one to move it, or click on it to remove it."},
    ToolEntry{"Profile",
              Glyph::Profile,
              Pen::Tool::Profile,
              {},
              "Drag a line to plot the field along it. A click removes it."},
};

QToolButton* makeMenuButton(const QString& name, QMenu* menu) {
    auto* button = new QToolButton;
    button->setText(name + " ▾");
    button->setAccessibleName(name);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

DrawBar::DrawBar(SettingsModel& model, FieldView& view)
    : model_(model), pen_(new Pen(model, view)), toggle_(new QAction("Draw", this)),
      tools_(new QButtonGroup(this)), inks_(new QButtonGroup(this)), advice_(makeLabel({}, "hint")) {
    setObjectName("draw bar");
    toggle_->setObjectName("Draw");
    toggle_->setCheckable(true);
    toggle_->setShortcut(Qt::CTRL | Qt::Key_B);
    toggle_->setToolTip("Draw on the plate, and place probes (Ctrl+B)");
    icons_.emplace_back(toggle_, Glyph::Draw);

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 4, 10, 0);
    rows->setSpacing(4);
    rows->addLayout(makeToolRow());
    rows->addWidget(makeStyleRow());
    rows->addWidget(advice_);
    advice_->setAlignment(Qt::AlignCenter);
    advice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // It must not widen the window beside a dock.
    drawIcons();
    hide();

    connect(toggle_, &QAction::toggled, this, [this, &view](bool on) {
        setVisible(on);
        readControls();
        view.setFocus();
    });
    const auto follow = [this] {
        const bool drawable = offers(model_.settings(), "shapes");
        toggle_->setChecked(toggle_->isChecked() && drawable);
        toggle_->setVisible(drawable);
    };
    follow();
    connect(&model, &SettingsModel::kindChanged, this, follow);
}

QToolButton* DrawBar::makeIconButton(QAction* action, Glyph glyph) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->text());
    button->setAccessibleName(action->text());
    icons_.emplace_back(action, glyph);
    return button;
}

QBoxLayout* DrawBar::makeToolRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addStretch();
    auto* exclusive = new QActionGroup(this);
    for (int index = 0; index < std::ssize(toolEntries); ++index) {
        const ToolEntry& entry = toolEntries[index];
        QAction* action = exclusive->addAction(entry.name);
        action->setCheckable(true);
        action->setChecked(entry.glyph == Glyph::Draw);
        action->setShortcut(QKeySequence(QString("Alt+%1").arg(index + 1)));
        action->setToolTip(QString("%1 (Alt+%2). %3").arg(entry.name).arg(index + 1).arg(entry.advice));
        QToolButton* button = makeIconButton(action, entry.glyph);
        if (entry.tool == Pen::Tool::Probe)
            row->addSpacing(12);
        tools_->addButton(button, index);
        row->addWidget(button);
    }
    connect(exclusive, &QActionGroup::triggered, this, &DrawBar::readControls);
    row->addWidget(makeMenuButton("Show", makeShowMenu()));
    row->addSpacing(12);
    row->addWidget(makeIconButton(model_.history().createUndoAction(this), Glyph::Undo));
    row->addWidget(makeIconButton(model_.history().createRedoAction(this), Glyph::Redo));
    row->addWidget(makeMenuButton("Clear", makeClearMenu()));
    row->addStretch();
    return row;
}

QLineEdit* DrawBar::addNumberBox(QBoxLayout& row, const QString& name, const QString& text,
                                 const QString& help) {
    QLineEdit* box = makeNarrowBox("0.0000");
    box->setText(text);
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setToolTip(help);
    connect(box, &QLineEdit::textEdited, this, &DrawBar::readControls);
    row.addSpacing(8);
    row.addWidget(makeLabel(name));
    row.addSpacing(2);
    row.addWidget(box);
    return box;
}

QWidget* DrawBar::makeStyleRow() {
    styleRow_ = new QWidget;
    auto* row = new QHBoxLayout(styleRow_);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addStretch();
    for (const auto& [ink, name, help] : {std::tuple{Ink::Fixed, "fixed", "Cells that are held at the value"},
                                          {Ink::Insulator, "insulator", "Cells through which nothing flows"},
                                          {Ink::Source, "source", "Cells that add the value to the source"},
                                          {Ink::Erase, "eraser", "Makes cells ordinary again"}}) {
        QPushButton* button = makeButton(name, help);
        button->setCheckable(true);
        button->setChecked(ink == Ink::Fixed);
        inks_->addButton(button, static_cast<int>(ink));
        row->addWidget(button);
    }
    connect(inks_, &QButtonGroup::idToggled, this, &DrawBar::showInk);
    value_ = addNumberBox(*row, "Value", "1", "The fixed value, or the strength of the source");
    width_ = addNumberBox(*row, "Width", "0.02", "Of a stroke, where the plate is 1 wide. 0 is one cell.");
    filled_ = new QCheckBox("Filled");
    filled_->setObjectName("Filled");
    filled_->setChecked(true);
    connect(filled_, &QCheckBox::toggled, this, &DrawBar::readControls);
    row->addSpacing(8);
    row->addWidget(filled_);
    row->addStretch();
    return styleRow_;
}

QMenu* DrawBar::makeShowMenu() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    const auto addEntry = [this](QMenu* parent, const Parameter& row, const QString& text,
                                 const QString& option) {
        QAction* action = parent->addAction(text);
        action->setObjectName(text);
        action->setToolTip(row.help);
        action->setCheckable(true);
        const auto show = [action, &row, option](const Settings& settings) {
            action->setChecked(offers(settings, row.key) && valueText(settings, row.key) == option);
        };
        show(model_.settings());
        connect(&model_, &SettingsModel::changed, action, show);
        connect(action, &QAction::triggered, this, [this, &row, option](bool on) {
            model_.edit(row.key, on || row.value.editor != Editor::Switch ? option : "off");
        });
    };
    for (const Parameter& row : parameters(loadScene(openingScene))) {
        if (row.group != Group::Closer || row.value.editor == Editor::None)
            continue;
        if (row.value.editor == Editor::Switch) {
            addEntry(menu, row, row.label, "on");
            continue;
        }
        QMenu* options = menu->addMenu(row.label);
        for (const QString& option : row.value.options)
            addEntry(options, row, option, option);
    }
    return menu;
}

QMenu* DrawBar::makeClearMenu() {
    auto* menu = new QMenu(this);
    for (const char* key : {"shapes", "fixed", "probes", "profile"})
        menu->addAction(parameter(loadScene(openingScene), key).label, this,
                        [this, key] { model_.edit(key, "none"); })
            ->setObjectName(QString("clear ") + key);
    return menu;
}

/// A fixed value and a source are of different orders, so each is remembered.
void DrawBar::showInk() {
    const auto ink = static_cast<Ink>(inks_->checkedId());
    if (ink == Ink::Fixed || ink == Ink::Source)
        value_->setText(exactText(ink == Ink::Fixed ? fixedValue_ : sourceValue_));
    readControls();
}

void DrawBar::readControls() {
    const auto read = [](QLineEdit* box, double lowest, double highest, double& number) {
        try {
            number = parseNumber(box->text(), lowest, highest);
            setRole(box, "");
        } catch (const InputError&) {
            setRole(box, "problem"); // The last good number stays in use.
        }
    };
    const ToolEntry& entry = toolEntries[tools_->checkedId()];
    const bool closed = entry.form == DrawnShape::Form::Rectangle || entry.form == DrawnShape::Form::Circle;
    const auto ink = static_cast<Ink>(inks_->checkedId());
    const bool valued = ink == Ink::Fixed || ink == Ink::Source;
    double& value = ink == Ink::Source ? sourceValue_ : fixedValue_;
    if (valued)
        read(value_, -largestPlateValue, largestPlateValue, value);
    read(width_, 0, 1, strokeWidth_);
    const bool filled = closed && filled_->isChecked();
    pen_->setStyle({.form = entry.form,
                    .ink = {.kind = ink, .value = valued ? exactText(value) : QString()},
                    .width = filled ? 0 : strokeWidth_,
                    .filled = filled});
    pen_->setTool(toggle_->isChecked() ? entry.tool : Pen::Tool::Move);

    value_->setEnabled(valued);
    width_->setEnabled(!filled);
    filled_->setEnabled(closed);
    advice_->setText(entry.advice);
    advice_->setMinimumHeight(styleRow_->sizeHint().height()); // The field must not jump between tools.
    advice_->setVisible(entry.tool != Pen::Tool::Shape);
    styleRow_->setVisible(entry.tool == Pen::Tool::Shape);
}

void DrawBar::drawIcons() {
    for (const auto& [action, glyph] : icons_)
        action->setIcon(makeIcon(glyph, palette().color(QPalette::WindowText)));
}

/// The two tools whose icons say least have their names beside them, where there is room.
void DrawBar::resizeEvent(QResizeEvent* /*event*/) {
    const bool wide = width() > 600 * strokeScale(*this);
    for (QAbstractButton* button : tools_->buttons())
        if (toolEntries[tools_->id(button)].tool > Pen::Tool::Shape)
            static_cast<QToolButton*>(button)->setToolButtonStyle(wide ? Qt::ToolButtonTextBesideIcon
                                                                       : Qt::ToolButtonIconOnly);
}

void DrawBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        drawIcons();
}

} // namespace warpfield
