// Draws a ring around the panel or the control that a step of a lesson points at.
#pragma once

#include <QObject>

class QWidget;

namespace warpfield {

class ControlPanel;
class PointerRing;
class ResultsPanel;
class ViewBar;

class LessonPointer final : public QObject {
    Q_OBJECT

public:
    /// The ring lies over `parent`, which holds the other three.
    LessonPointer(ControlPanel& controls, const ViewBar& viewBar, const ResultsPanel& results,
                  QWidget* parent);

    /// `name` is one of the lessonPanels, or the key of a setting, whose control is then unfolded. Any other
    /// name puts the ring away.
    void pointAt(const QString& name);
    void pointAt(QWidget& widget);

signals:
    /// It may lie in a panel that has given way.
    void aboutToPointAt(const QWidget& widget);

private:
    [[nodiscard]] QWidget* panel(const QString& name) const;

    ControlPanel& controls_;
    const ViewBar& viewBar_;
    const ResultsPanel& results_;
    PointerRing* ring_;
};

} // namespace warpfield
