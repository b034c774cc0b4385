#include "ui/enclosure/picture_stack.h"

#include "ui/enclosure/space_view.h"
#include "ui/field_view.h"

namespace warpfield {

PictureStack::PictureStack(FieldView* flat, SpaceView* space) : flat_(flat), space_(space) {
    addWidget(flat);
    addWidget(space);
}

void PictureStack::showFrame(const Frame& frame) {
    flat_->showFrame(frame);
    space_->showFrame(frame);
    const bool spatial = frame.heatmap.legend.spatial;
    if (spatial == (currentWidget() == space_))
        return;
    const bool hadFocus = window()->focusWidget() == currentWidget();
    setCurrentWidget(spatial ? static_cast<QWidget*>(space_) : flat_);
    flat_->setFocusProxy(spatial ? space_ : nullptr);
    if (hadFocus)
        currentWidget()->setFocus();
}

} // namespace warpfield
