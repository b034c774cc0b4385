// The 3D view with its colour bars. It has a camera of its own, so that no gesture waits for the engine, and
// hands that to the settings when the gesture has ended.
#pragma once

#include "ui/enclosure/space_canvas.h"

#include <QTimer>

namespace warpfield {

class SettingsModel;

class SpaceView final : public QWidget {
    Q_OBJECT

public:
    /// What the left button does, unless it takes the slice.
    enum class Tool {
        Turn,    ///< A click traces rays from there.
        Profile, ///< A drag draws a line from one point that is seen to another.
        Patch,   ///< A click chooses a wall's smooth patch, and a drag still turns.
    };

    SpaceView(SettingsModel& model, bool withOpenGl);
    ~SpaceView() override;

    void showFrame(const Frame& frame);
    void setTool(Tool tool);
    [[nodiscard]] const Camera& camera() const { return content_.camera; }
    /// In this widget's pixels. There must be scenery.
    [[nodiscard]] QPointF toPixel(rays::Point point) const;
    /// Where the slice can be taken and dragged, in this widget's pixels. None without a slice.
    [[nodiscard]] std::optional<QPointF> grip() const;

signals:
    void painted(warpfield::DisplayPath path);
    /// The place and the value under the cursor. Empty if there is nothing.
    void pointed(const QString& reading);
    void lineDrawn(warpfield::rays::Point from, warpfield::rays::Point to);
    void patchChosen(warpfield::rays::Point point);

private:
    enum class Gesture { None, Turn, Pan, Slide, Draw };

    /// What is seen under the cursor.
    struct Spot {
        rays::Point at;
        int wall; ///< −1 on the slice.
        QString reading;
    };

    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    /// Null unless there is scenery, and the settings are those of a ray scene too.
    [[nodiscard]] const RaySettings* own() const;
    [[nodiscard]] OrbitView view() const;
    [[nodiscard]] std::optional<Spot> spotAt(QPointF pixel) const;
    [[nodiscard]] bool isOnGrip(QPointF pixel) const;
    [[nodiscard]] Gesture gestureFor(const QMouseEvent& press) const;

    void arrange();
    void followSettings(const Settings& settings);
    void moveCamera(const Camera& camera);
    void handOverCamera();
    void showAll();
    void slideTo(QPointF pixel);
    void drawTo(QPointF pixel);
    void click(QPointF pixel);
    void readOut();
    void paintOver(QPainter& painter) const;

    SettingsModel& model_;
    SpaceContent content_;
    QWidget* canvas_;
    Camera settled_; ///< The camera that the settings have.
    QTimer rest_;    ///< The wheel and the keys end their gesture by resting.

    Tool tool_ = Tool::Turn;
    Gesture gesture_ = Gesture::None;
    std::optional<QPointF> cursor_;
    QPointF pressedAt_;
    bool dragged_ = false;
    double sliceAtPress_ = 0;
    std::optional<Edge> line_; ///< That is being drawn.
};

} // namespace warpfield
