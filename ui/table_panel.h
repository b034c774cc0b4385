// A frame's tables, one tab each. It hides itself when there are none.
#pragma once

#include "engine/frame.h"

#include <QTabWidget>

namespace warpfield {

class TablePanel final : public QTabWidget {
public:
    TablePanel();

    void showTables(const std::vector<Table>& tables);
};

} // namespace warpfield
