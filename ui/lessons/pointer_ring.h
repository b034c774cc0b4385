#pragma once

#include <QPointer>
#include <QWidget>

namespace warpfield {

/// A ring that lies over a window and follows one of its widgets.
class PointerRing final : public QWidget {
public:
    explicit PointerRing(QWidget* window);

    /// Null puts the ring away.
    void pointAt(QWidget* target);
    [[nodiscard]] QWidget* target() const { return target_; }

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void follow();

    QPointer<QWidget> target_;
};

} // namespace warpfield
