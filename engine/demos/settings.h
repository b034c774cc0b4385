// The settings of the three small scenes about the GPU itself.
#pragma once

namespace warpfield {

struct DemoSettings {};

} // namespace warpfield
