// The control for one row of the parameter table. Its object name is the row's key.
#pragma once

#include "engine/parameters.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace warpfield {

class ParameterEditor final : public QWidget {
    Q_OBJECT

public:
    enum class Form {
        Panel, ///< Takes the width that it is given, with a line of explanation below.
        Bar,   ///< One compact row.
    };

    ParameterEditor(const Parameter& parameter, Form form);

    void showSettings(const Settings& settings, Processor processor);

signals:
    /// `text` has not been checked yet.
    void edited(const QString& key, const QString& text);

private:
    QWidget* makeButtons();
    QWidget* makeMenu();
    QWidget* makeSwitch();
    QWidget* makeBox();
    QWidget* makeSlider();

    const Parameter& parameter_;
    /// Each brings one part of the control into line with a value.
    std::vector<std::function<void(const QString& value)>> displays_;
    QSlider* slider_ = nullptr;
    QLabel* meaning_ = nullptr;
};

} // namespace warpfield
