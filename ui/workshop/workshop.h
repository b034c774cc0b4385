// The middle of the window. For a user's kernel it puts the code at the left of the picture and the inspector
// under it, and takes each verdict to them. For any other scene it holds the picture alone.
#pragma once

#include "engine/core/frame.h"
#include "ui/layout/side_panels.h"
#include "ui/workshop/kernel_scene.h"
#include "ui/workshop/verdict_strip.h"

#include <QWidget>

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
        SidePanels& panels;
    };

    Workshop(SettingsModel& model, const FrameSource& frames, CodeKeeper& keeper, Neighbours neighbours);

    [[nodiscard]] bool isActive() const { return active_; }
    /// Follows the kind of the model's scene.
    void updateActivity();
    /// What it needs of the window's width for the model's scene. None if that is no kernel.
    [[nodiscard]] std::optional<SidePanels::Claim> claim() const;
    /// Brings back the side panel that holds `widget`, unless the window is presenting.
    void reveal(const QWidget& widget);
    void setPresenting(bool presenting);
    /// While a lesson has set the stage, the editor and the inspector give way to it.
    void setStaged(bool staged);
    void focusEditor();

signals:
    /// Sent before its parts come, and after they have gone.
    void activeChanged();

private:
    void resizeEvent(QResizeEvent* event) override;
    /// Only for the first kernel, so that it costs the start of the program nothing.
    void build();
    void wire();
    /// Where there is no room for two columns, the button of the heatmap changes from one to the other.
    void showColumns();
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
    bool staged_ = false;
    bool narrow_ = false;
    bool failing_ = false;
    SharedVerdict verdict_;
    SharedVerdict marked_; ///< What the editor and the strip show. Null while they wait for another.
};

} // namespace warpfield
