// Turns presses and drags on the field, by mouse or keyboard, into shapes, probes and a profile.
#pragma once

#include "engine/core/frame.h"
#include "engine/simulations/plate/settings.h"
#include "ui/plate/snapping.h"

class QKeyEvent;

namespace warpfield {

class FieldView;

class Pen final : public QObject {
    Q_OBJECT

public:
    /// With the first two, the pen leaves the mouse and the keys to others.
    enum class Tool { Move, Select, Shape, Probe, Profile };

    Pen(SettingsModel& model, FieldView& view, const Snapping& snapping);

    void setTool(Tool tool);
    /// All of the next shape but its place.
    void setStyle(const DrawnShape& style) { style_ = style; }

signals:
    /// A shape is complete. It is the last in the plate's list.
    void drawn();

private:
    /// From a press to its release.
    struct Stroke {
        Settings before;
        QPointF start; ///< In the view's pixels, like the next.
        QPointF last;
        QPointF origin; ///< The place on the plate that `start` stands for.
        DrawnShape shape;
        std::size_t probe = 0;
    };

    bool eventFilter(QObject* watched, QEvent* event) override;
    bool useKey(const QKeyEvent& event);
    void press(QPointF pixel);
    void moveTo(QPointF pixel);
    void release();
    void cancel();
    void extendShape(QPointF pixel);
    void hoverAt(std::optional<QPointF> pixel);
    void post(const Settings& settings);
    void paint(QPainter& painter, const QRectF& map, const Region& region) const;
    void refreshLayer();
    void paintGuides(QPainter& painter, const QRectF& map, const QTransform& toPixels) const;
    [[nodiscard]] bool snaps() const;
    [[nodiscard]] Snapper snapper() const;
    [[nodiscard]] QPointF placeOf(QPointF pixel) const;
    [[nodiscard]] QPointF endOfStroke(QPointF pixel) const;
    [[nodiscard]] QPointF onPlate(QPointF place) const;

    SettingsModel& model_;
    FieldView& view_;
    const Snapping& snapping_;
    Qt::KeyboardModifiers keys_; ///< As of the last event.
    Tool tool_ = Tool::Move;
    DrawnShape style_;
    std::optional<Stroke> stroke_;
    std::optional<QPointF> hover_;       ///< Where the mouse is, while it would snap.
    std::optional<QPointF> keyboardTip_; ///< Where the arrow keys have taken the pen.
};

} // namespace warpfield
