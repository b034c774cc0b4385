// Turns the window into a slide: full screen, light, with large type and thick lines.
#pragma once

#include "ui/main_window.h"

namespace warpfield {

class Presenter final : public QObject {
    Q_OBJECT

public:
    explicit Presenter(MainWindow& window);
    ~Presenter() override;

    void setPresenting(bool presenting);
    [[nodiscard]] bool presenting() const { return before_.has_value(); }

signals:
    void changed(bool presenting);

private:
    /// How the window was, to put it back.
    struct Before {
        QFont font;
        Theme theme;
        Qt::WindowStates state;
        QRect place;
        QList<QWidget*> hidden{};
    };

    bool eventFilter(QObject* watched, QEvent* event) override;
    void begin();
    void finish();

    MainWindow& window_;
    std::optional<Before> before_;
    QWidget* blank_;
    QList<QAction*> keys_;
};

} // namespace warpfield
