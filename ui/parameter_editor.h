// The control for one row of the parameter table. Its object name is the row's key.
#pragma once

#include "engine/core/parameters.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace warpfield {

class RowControl;

class ParameterEditor final : public QWidget {
    Q_OBJECT

public:
    enum class Form {
        Panel, ///< Takes the width that it is given, with a line of explanation below.
        Bar,   ///< One compact row.
    };

    /// It takes `control`, if there is one, in place of the usual label and control.
    ParameterEditor(const Parameter& parameter, Form form, RowControl* control = nullptr);

    void showSettings(const Settings& settings, Processor processor);
    void setUnfolded(bool unfolded);
    /// Without its slider, a number can still be typed.
    void setSliderVisible(bool visible);

signals:
    /// `text` has not been checked yet.
    void edited(const QString& key, const QString& text);
    /// The edits so far belong together, as those of one drag do.
    void finished();
    void fileRequested(const QString& key);

private:
    void choose(const QString& text);
    [[nodiscard]] QString obstacleTo(const Settings& settings, const QString& option) const;
    QWidget* makeFormulaBox(QLabel* fault);
    QWidget* adopt(RowControl* control);
    QWidget* makeButtons();
    QWidget* makeMenu();
    QWidget* makeSwitch();
    QWidget* makeBox();
    QWidget* makeFileButton();
    QWidget* makeSlider();

    const Parameter& parameter_;
    Form form_;
    bool unfolded_ = true;
    bool matters_ = true;
    /// Each brings one part of the control into line with the settings, in which it has `value`.
    std::vector<std::function<void(const Settings&, const QString& value)>> displays_;
    QSlider* slider_ = nullptr;
    QLabel* meaning_ = nullptr;
};

} // namespace warpfield
