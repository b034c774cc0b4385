// Whether the drawing tools snap, and to what at the present zoom.
#pragma once

#include "ui/plate/snapper.h"
#include "ui/settings_model.h"

#include <QAction>

namespace warpfield {

class FieldView;

/// The switch. It comes on with a plate's extent, and goes off with it.
class Snapping final : public QAction {
public:
    static constexpr Qt::KeyboardModifier suspendingKey = Qt::ControlModifier;

    Snapping(SettingsModel& model, const FieldView& view, QObject* parent);

    [[nodiscard]] bool appliesWith(Qt::KeyboardModifiers keys) const {
        return isChecked() && !keys.testFlag(suspendingKey);
    }
    /// The shape at `moving` attracts nothing.
    [[nodiscard]] Snapper snapper(Qt::KeyboardModifiers keys, std::optional<std::size_t> moving = {}) const;

private:
    const SettingsModel& model_;
    const FieldView& view_;
    bool hadExtent_ = false;
};

} // namespace warpfield
