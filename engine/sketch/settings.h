// What has been put on a plate: shapes, fixed cells, and the means of looking closer.
#pragma once

namespace warpfield {

struct SketchSettings {};

} // namespace warpfield
