// How a kind of scene adapts the controls that its rows would otherwise get.
#pragma once

#include "engine/core/parameters.h"

#include <QWidget>

namespace warpfield {

/// Takes the place of a row's usual control, with its label.
class RowControl : public QWidget {
    Q_OBJECT

public:
    RowControl();

    /// They are always of the kind that the row belongs to.
    virtual void showSettings(const Settings& settings) = 0;

signals:
    /// The row's new value, as it would be typed.
    void edited(const QString& text);
    /// The edits so far belong together.
    void finished();
};

/// All are asked about the rows of every kind of scene.
struct RowPresentation {
    /// Null for a row whose usual control will do.
    std::function<RowControl*(const Settings&, const Parameter&)> makeControl;
    /// Whether a row that is usually folded away belongs in plain sight with these settings.
    std::function<bool(const Settings&, const Parameter&)> isEssential;
    /// Whether another part of the window edits a row, so that the control panel leaves it out.
    std::function<bool(const Settings&, const Parameter&)> isElsewhere =
        [](const Settings&, const Parameter&) { return false; };
};

/// That of two kinds of scene at once.
RowPresentation together(const RowPresentation& one, const RowPresentation& other);

} // namespace warpfield
