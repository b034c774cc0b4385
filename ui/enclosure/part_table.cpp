#include "ui/enclosure/part_table.h"

#include "ui/enclosure/value_popup.h"
#include "ui/settings_model.h"
#include "ui/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

#include <numeric>

namespace warpfield {

PartTable::PartTable(SettingsModel& model, const QString& name) : model_(model) {
    setObjectName(name.toLower() + " table");
    setAccessibleName("Table of " + name.toLower());
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(NoSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setHighlightSections(false);
    connect(&model, &SettingsModel::changed, this, &PartTable::refreshIfShown);
    connect(this, &QTableWidget::cellClicked, this, [this](int row, int column) {
        if (isReady())
            open(row, column);
    });
}

bool PartTable::isReady() const {
    return detail_.geometry && model_.settings().own.type() == typeid(RaySettings);
}

const RaySettings& PartTable::own() const {
    return model_.settings().as<RaySettings>();
}

void PartTable::showDetail(const RayDetail* detail) {
    if (detail == nullptr || detail->geometry != detail_.geometry)
        widths_.clear();
    detail_ = detail != nullptr ? *detail : RayDetail();
    refreshIfShown();
}

void PartTable::refreshIfShown() {
    if (isVisible() && isReady())
        refresh();
}

void PartTable::showRows(const QStringList& headers, const std::vector<Row>& rows) {
    using enum Cell::Look;
    const QFontMetrics metrics = fontMetrics();
    verticalHeader()->setDefaultSectionSize(metrics.height() + 5);
    setColumnCount(static_cast<int>(headers.size()));
    setRowCount(static_cast<int>(rows.size()));
    setHorizontalHeaderLabels(headers);
    widths_.resize(headers.size());
    constexpr int padding = 9;
    const int longestValue = metrics.horizontalAdvance("array=temperature");
    for (int column = 0; column < columnCount(); ++column) {
        int& width = widths_[column] =
            std::max(widths_[column], metrics.horizontalAdvance(headers[column]) + padding);
        for (int row = 0; row < rowCount(); ++row) {
            const Cell& cell = rows[row][column];
            if (item(row, column) == nullptr)
                setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& shown = *item(row, column);
            shown.setText(oneLine(cell.text) + (cell.look == Menu ? " ▾" : ""));
            shown.setToolTip(cell.help.isEmpty() ? QString() : "<p>" + cell.help.toHtmlEscaped() + "</p>");
            shown.setForeground(palette().brush(cell.look == Inherited                  ? QPalette::Shadow
                                                : cell.look == Own || cell.look == Menu ? QPalette::Link
                                                                                        : QPalette::Text));
            const Qt::Alignment alignment =
                Qt::AlignVCenter | (cell.look == Number ? Qt::AlignRight : Qt::AlignLeft);
            shown.setTextAlignment(alignment);
            if (row == 0)
                horizontalHeaderItem(column)->setTextAlignment(alignment);
            const int needed = metrics.horizontalAdvance(shown.text());
            width = std::max(
                width, (cell.look == Number || cell.look == Menu ? needed : std::min(needed, longestValue)) +
                           padding);
        }
    }
    fitColumns();
}

void PartTable::fitColumns() {
    const int spare = std::max(viewport()->width() - std::reduce(widths_.begin(), widths_.end()), 0);
    for (int column = 0; column < std::ssize(widths_); ++column)
        setColumnWidth(column, widths_[column] + (spare + column) / static_cast<int>(widths_.size()));
}

PartTable::Cell PartTable::valueCell(const NamedSetting& setting, const QStringList& lineage,
                                     const QString& unit) const {
    const QString value = setting.valueFor(own(), lineage);
    const bool isOwn = setting.ownValue(own(), lineage.value(0)).has_value();
    bool isNumber = false;
    value.toDouble(&isNumber);
    return {isNumber && !unit.isEmpty() ? value + ' ' + unit : value,
            isOwn ? Cell::Look::Own : Cell::Look::Inherited,
            value + (isOwn ? ". Click to change it."
                           : ", since it has no value of its own. Click to give it one.")};
}

void PartTable::apply(const QString& step, const Edit& edit) {
    if (!isReady())
        return;
    Settings settings = model_.settings();
    try {
        edit(settings);
    } catch (const InputError& error) {
        emit model_.rejected(QString("Bad %1: %2.").arg(step, error.what()));
        return;
    }
    const bool isWork = effectOfChange(model_.settings(), settings) > Effect::View;
    model_.endStep();
    model_.change(step, settings);
    model_.endStep();
    if (isWork)
        emit model_.authored();
}

QRect PartTable::currentCellOnScreen() const {
    const QRect cell = visualRect(currentIndex());
    return {viewport()->mapToGlobal(cell.topLeft()), cell.size()};
}

void PartTable::offer(const QString& step, const std::vector<Choice>& choices) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Choice& choice : choices) {
        QAction* action =
            menu->addAction(choice.text, this, [this, step, edit = choice.edit] { apply(step, edit); });
        action->setCheckable(choice.current);
        action->setChecked(choice.current);
    }
    menu->popup(currentCellOnScreen().bottomLeft());
}

void PartTable::editValue(const NamedSetting& setting, const QStringList& lineage, const QString& help) {
    const QString name = lineage.value(0);
    const auto check = [setting, name, settings = model_.settings()](const QString& text) {
        Settings trial = settings;
        setting.assign(trial, name, text);
    };
    auto* popup = new ValuePopup({(name.isEmpty() ? "All walls" : name) + ": " + setting.title,
                                  setting.valueFor(own(), lineage),
                                  help + (name.isEmpty() ? "" : " Leave it empty for the usual value."),
                                  detail_.geometry->arrayNames(), check},
                                 this);
    const auto take = [this, setting, name](const QString& text) {
        apply(setting.key, [&](Settings& settings) { setting.assign(settings, name, text); });
    };
    connect(popup, &ValuePopup::entered, this, take);
    connect(popup, &ValuePopup::arrayChosen, this, [take](const QString& array) { take(arrayValue(array)); });
    connect(popup, &ValuePopup::abandoned, &model_, &SettingsModel::rejected);
    popup->showAt(currentCellOnScreen());
}

void PartTable::showEvent(QShowEvent* event) {
    QTableWidget::showEvent(event);
    refreshIfShown();
}

void PartTable::resizeEvent(QResizeEvent* event) {
    QTableWidget::resizeEvent(event);
    fitColumns();
}

void PartTable::changeEvent(QEvent* event) {
    QTableWidget::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange) {
        widths_.clear();
        refreshIfShown();
    }
}

void PartTable::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid() &&
        isReady())
        open(currentRow(), currentColumn());
    else
        QTableWidget::keyPressEvent(event);
}

} // namespace warpfield
