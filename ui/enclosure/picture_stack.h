// The place of the picture: the flat view, or the 3D view while the frames are of that.
#pragma once

#include "engine/core/frame.h"

#include <QStackedWidget>

namespace warpfield {

class FieldView;
class SpaceView;

class PictureStack final : public QStackedWidget {
public:
    /// It takes both. Whoever gives the flat view the focus gives it to the one that is shown.
    PictureStack(FieldView* flat, SpaceView* space);

    void showFrame(const Frame& frame);

private:
    FieldView* flat_;
    SpaceView* space_;
};

} // namespace warpfield
