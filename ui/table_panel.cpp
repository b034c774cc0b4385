#include "ui/table_panel.h"

#include <QHeaderView>
#include <QTabBar>
#include <QTableWidget>

#include <numeric>

namespace warpfield {
namespace {

constexpr int rowsInView = 8;

QTableWidget* makeGrid() {
    auto* grid = new QTableWidget;
    QFont small = grid->font();
    small.setPixelSize(11);
    grid->setFont(small);
    grid->setFrameShape(QFrame::NoFrame);
    grid->setShowGrid(false);
    grid->setWordWrap(false);
    grid->setAlternatingRowColors(true);
    grid->setTabKeyNavigation(false);
    grid->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid->verticalHeader()->hide();
    grid->verticalHeader()->setMinimumSectionSize(1);
    grid->verticalHeader()->setDefaultSectionSize(QFontMetrics(small).height() + 3);
    grid->horizontalHeader()->setFont(small);
    grid->horizontalHeader()->setMinimumSectionSize(1);
    grid->horizontalHeader()->setFixedHeight(grid->verticalHeader()->defaultSectionSize() + 2);
    grid->setFixedHeight((rowsInView + 1) * grid->verticalHeader()->defaultSectionSize() + 4);
    return grid;
}

void fill(QTableWidget& grid, const Table& table) {
    grid.setAccessibleName(table.title);
    grid.setColumnCount(static_cast<int>(table.headers.size()));
    grid.setRowCount(static_cast<int>(table.rows.size()));
    grid.setHorizontalHeaderLabels(table.headers);
    std::vector<int> widths;
    for (int column = 0; column < grid.columnCount(); ++column) {
        const Qt::Alignment alignment = Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight);
        grid.horizontalHeaderItem(column)->setTextAlignment(alignment);
        int width = grid.fontMetrics().horizontalAdvance(table.headers[column]);
        for (int row = 0; row < grid.rowCount(); ++row) {
            if (grid.item(row, column) == nullptr)
                grid.setItem(row, column, new QTableWidgetItem);
            grid.item(row, column)->setText(table.rows[row][column]);
            grid.item(row, column)->setTextAlignment(alignment);
            width = std::max(width, grid.fontMetrics().horizontalAdvance(table.rows[row][column]));
        }
        widths.push_back(width + 8);
    }
    const int spare = std::max(grid.viewport()->width() - std::reduce(widths.begin(), widths.end()), 0);
    for (int column = 0; column < grid.columnCount(); ++column)
        grid.setColumnWidth(column, widths[column] + spare / grid.columnCount());
}

} // namespace

TablePanel::TablePanel() {
    setDocumentMode(true);
    tabBar()->setDrawBase(false);
    hide();
}

void TablePanel::showTables(const std::vector<Table>& tables) {
    while (count() > std::ssize(tables))
        delete widget(count() - 1);
    setVisible(!tables.empty());
    for (int index = 0; index < std::ssize(tables); ++index) {
        if (index == count())
            addTab(makeGrid(), {});
        setTabText(index, tables[index].title);
        auto* grid = static_cast<QTableWidget*>(widget(index));
        grid->resize(width(), grid->height()); // A hidden tab has not been laid out yet.
        fill(*grid, tables[index]);
        setFixedHeight(grid->height() + tabBar()->sizeHint().height());
    }
}

} // namespace warpfield
