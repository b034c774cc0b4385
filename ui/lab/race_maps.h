// The two heatmaps of a race and their difference, each over two lines of text.
#pragma once

#include "engine/teaching/lab/race.h"
#include "ui/shading.h"

#include <QWidget>

namespace warpfield {

class RaceMaps final : public QWidget {
public:
    RaceMaps();

    /// Null hides the maps.
    void showStanding(std::shared_ptr<const Standing> standing, const Settings& settings);

private:
    void paintEvent(QPaintEvent* event) override;
    void paintMap(QPainter& painter, int place, const Heatmap& heatmap, const QString& name,
                  const QString& figure, const QColor& ink) const;

    std::shared_ptr<const Standing> standing_;
    Look look_;
};

} // namespace warpfield
