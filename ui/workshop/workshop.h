// The middle of the window. For a user's kernel it puts the code at the left of the picture and the inspector
// under it, and takes each verdict to them. For any other scene it holds the picture alone.
#pragma once

#include "engine/core/frame.h"
#include "ui/workshop/kernel_scene.h"
#include "ui/workshop/verdict_strip.h"

#include <QWidget>

class QSplitter;

namespace warpfield {

class CodeKeeper;
class CodePane;
class FieldView;
class FrameSource;
class KernelInspector;
class LaunchBar;
class SubjectBar;
class TaskPanel;
class ViewBar;

class Workshop final : public QWidget {
    Q_OBJECT

public:
    struct Neighbours {
        QWidget& picture; ///< The heatmap with its bars, which the workshop takes as its child.
        FieldView& field;
        ViewBar& viewBar;
        QWidget& controls;
        QWidget& results;
    };

    Workshop(SettingsModel& model, const FrameSource& frames, CodeKeeper& keeper, Neighbours neighbours);

    [[nodiscard]] bool isActive() const { return active_; }
    /// Follows the kind of the model's scene.
    void updateActivity();
    /// Shows the side panels that fit, if it is active and has `pixels` for them and itself.
    void arrange(int pixels);
    void reveal(const QWidget& widget);
    void setPresenting(bool presenting);
    void focusEditor();

signals:
    /// Sent before its parts come, and after they have gone.
    void activeChanged(bool active);

private:
    void resizeEvent(QResizeEvent* event) override;
    /// Only for the first kernel, so that it costs the start of the program nothing.
    void build();
    void wire();
    void showFrame(const Frame& frame);
    void showState();
    /// Once the code is mended, what went wrong is of no more interest.
    void showValues();
    void follow(VerdictStrip::Offer offer);

    SettingsModel& model_;
    const FrameSource& frames_;
    CodeKeeper& keeper_;
    Neighbours neighbours_;
    QSplitter* columns_;
    QSplitter* right_;
    QWidget* left_ = nullptr;
    LaunchBar* launchBar_ = nullptr;
    TaskPanel* task_ = nullptr;
    CodePane* code_ = nullptr;
    VerdictStrip* strip_ = nullptr;
    SubjectBar* subject_ = nullptr;
    KernelInspector* inspector_ = nullptr;

    bool active_ = false;
    bool presenting_ = false;
    bool failing_ = false;
    SharedVerdict verdict_;
    SharedVerdict marked_; ///< What the editor and the strip show. Null while they wait for another.
};

} // namespace warpfield
