// The row above the workshop. Code needs width, so the side panels come only where there is room for them or
// on request, and this row keeps the size, the block and the launch mode within reach.
#pragma once

#include <QHash>
#include <QWidget>

class QPushButton;

namespace warpfield {

class ParameterEditor;
class SettingsModel;

class LaunchBar final : public QWidget {
public:
    LaunchBar(SettingsModel& model, QWidget& controls, QWidget& results);

    /// Shows the side panels that fit into `pixels` beside the workshop.
    void arrange(int pixels);
    /// Brings back the side panel that holds `widget`, if one does.
    void reveal(const QWidget& widget);
    [[nodiscard]] QPushButton& pictureToggle() const { return *showPicture_; }

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void rebuild();
    void fitEditors();
    void request(QWidget& panel, bool wanted);

    SettingsModel& model_;
    QWidget& controls_;
    QWidget& results_;
    QWidget* editors_ = nullptr;
    QList<ParameterEditor*> parameters_;
    QPushButton* showControls_;
    QPushButton* showPicture_;
    QPushButton* showResults_;
    int room_ = 0;
    QWidget* lastRequested_ = nullptr;
    QHash<const QWidget*, bool> wishes_;
};

} // namespace warpfield
