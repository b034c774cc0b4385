// What the next shape is drawn with: its ink, the width of its stroke, and whether it is filled.
#pragma once

#include "engine/simulations/plate/settings.h"
#include "ui/settings_model.h"

#include <map>

class QBoxLayout;
class QButtonGroup;
class QCheckBox;
class QLabel;
class QLineEdit;

namespace warpfield {

class InkForm;

class InkBar final : public QWidget {
    Q_OBJECT

public:
    explicit InkBar(SettingsModel& model);

    void setForm(DrawnShape::Form form);
    /// All of the next shape but its place.
    [[nodiscard]] DrawnShape nextShape() const;

signals:
    void changed();

private:
    QBoxLayout* makeChoices();
    [[nodiscard]] ShapeInk ink() const;
    void followSettings(const Settings& settings);
    void readWidth();
    void refresh();

    PlateSettings plate_; ///< The last that was open. The usual values and the units come from it.
    QButtonGroup* inks_;
    InkForm* inkForm_;
    QLabel* help_;
    QLineEdit* widthBox_;
    QLabel* widthUnit_;
    QCheckBox* filled_;

    std::map<ShapeInk::Kind, ShapeInk> edited_; ///< Each kind of ink keeps what the user has given it.
    DrawnShape::Form form_ = DrawnShape::Form::Brush;
    double strokeWidth_ = 0;
    double usualWidth_ = 0;
};

} // namespace warpfield
