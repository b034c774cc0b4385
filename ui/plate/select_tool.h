// Selects, moves and resizes shapes on the picture, and highlights the one that is selected.
#pragma once

#include "ui/plate/shape_selection.h"
#include "ui/plate/snapping.h"

class QKeyEvent;

namespace warpfield {

class SelectTool final : public QObject {
public:
    SelectTool(SettingsModel& model, FieldView& view, ShapeSelection& selection, const Snapping& snapping);

    /// The highlight shows in any case.
    void setActive(bool active);

private:
    /// From a press to its release.
    struct Drag {
        DrawnShape before;
        std::optional<std::size_t> handle; ///< With none, the whole shape moves.
        QPointF start;                     ///< In the view's pixels, like the next.
        std::optional<QPointF> last{};     ///< None while it is still only a click.
    };

    bool eventFilter(QObject* watched, QEvent* event) override;
    bool useKey(const QKeyEvent& event);
    void press(QPointF pixel);
    void moveTo(QPointF pixel, Qt::KeyboardModifiers keys);
    void release();
    void place(const DrawnShape& shape);
    [[nodiscard]] std::optional<std::size_t> handleAt(QPointF pixel) const;
    [[nodiscard]] std::optional<std::size_t> shapeAt(QPointF pixel) const;
    void paint(QPainter& painter, const QRectF& map, const Region& region) const;
    void refreshLayer();

    SettingsModel& model_;
    FieldView& view_;
    ShapeSelection& selection_;
    const Snapping& snapping_;
    bool active_ = false;
    bool hasLayer_ = false;
    std::optional<Drag> drag_;
};

} // namespace warpfield
