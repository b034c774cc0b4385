#include "ui/plate/shape_panel.h"

#include "ui/plate/shape_form.h"
#include "ui/plate/shape_list.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QListView>
#include <QScopedValueRollback>

namespace warpfield {

ShapePanel::ShapePanel(SettingsModel& model, ShapeSelection& selection)
    : model_(model), selection_(selection), tab_(new QAction("Shapes", this)), shapes_(new ShapeList(this)),
      list_(new QListView), advice_(makeParagraph({})), form_(new ShapeForm) {
    tab_->setCheckable(true);
    list_->setObjectName("shape list");
    list_->setAccessibleName("Shapes");
    list_->setModel(shapes_);
    list_->setUniformItemSizes(true);
    list_->setIconSize({10, 10});
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(9 * fontMetrics().height()); // Its rows must not move when the form below changes.
    QAction* remove = list_->addAction("Delete", QKeySequence::Delete, &selection, &ShapeSelection::remove);
    remove->setShortcutContext(Qt::WidgetShortcut);

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(12, 4, 12, 10);
    rows->addWidget(list_);
    rows->addLayout(makeButtons());
    rows->addWidget(advice_);
    rows->addWidget(form_);
    rows->addStretch();

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!refreshing_)
                    selection_.select(chosen.empty() ? std::nullopt
                                                     : std::optional<std::size_t>(chosen.front().top()));
            });
    connect(&selection, &ShapeSelection::switched, form_, &ShapeForm::dropTyping);
    connect(&selection, &ShapeSelection::switched, this, [this] {
        if (selection_.index())
            tab_->setChecked(true);
    });
    connect(tab_, &QAction::toggled, this, [this](bool inFront) {
        if (!inFront)
            selection_.select(std::nullopt);
    });
    connect(&model, &SettingsModel::opened, tab_, [this] { tab_->setChecked(false); });
    connect(&selection, &ShapeSelection::changed, this, &ShapePanel::refresh);
    connect(form_, &BoxForm::edited, this,
            [this] { selection_.replace("shape", DrawnShape(form_->shape())); });
    connect(form_, &BoxForm::finished, &model, &SettingsModel::endStep);
}

QBoxLayout* ShapePanel::makeButtons() {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    const auto add = [&](const QString& name, const QString& help, const std::function<void()>& act) {
        QPushButton* button = makeButton(name, help);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    const auto moveBy = [this](std::ptrdiff_t rows) {
        return [this, rows] {
            selection_.reorder(static_cast<std::ptrdiff_t>(selection_.index().value_or(0)) + rows);
        };
    };
    constexpr std::ptrdiff_t allTheWay = std::numeric_limits<int>::max();
    earlierButtons_ << add("First", "Put it under all other shapes", moveBy(-allTheWay));
    earlierButtons_ << add("Up", "Put it under the shape before it", moveBy(-1));
    laterButtons_ << add("Down", "Put it over the shape after it", moveBy(1));
    laterButtons_ << add("Last", "Put it over all other shapes", moveBy(allTheWay));
    deleteButton_ = add("Delete", "Remove it (Delete)", [this] { selection_.remove(); });
    return row;
}

void ShapePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ShapePanel::refresh() {
    if (!isVisible() || !offers(model_.settings(), "shapes"))
        return;
    const QScopedValueRollback refreshing(refreshing_, true);
    const auto& plate = model_.settings().as<PlateSettings>();
    const std::optional<std::size_t> index = selection_.index();
    shapes_->showShapes(plate.shapes, unitsOf(plate));
    if (index) {
        list_->selectionModel()->setCurrentIndex(shapes_->index(static_cast<int>(*index)),
                                                 QItemSelectionModel::ClearAndSelect);
        form_->showShape(*index, plate);
    } else {
        list_->clearSelection();
    }
    for (QWidget* button : earlierButtons_)
        button->setEnabled(index && *index > 0);
    for (QWidget* button : laterButtons_)
        button->setEnabled(index && *index + 1 < plate.shapes.size());
    deleteButton_->setEnabled(index.has_value());
    form_->setVisible(index.has_value());
    advice_->setVisible(!index);
    advice_->setText(
        plate.shapes.empty()
            ? "Nothing has been drawn yet. Choose an ink and a tool above the picture, and drag on the plate."
            : "Select a shape here or on the picture. A later shape covers an earlier one.");
}

} // namespace warpfield
