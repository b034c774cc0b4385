#include "engine/sketch/marks.h"

namespace warpfield {

std::vector<relax::Mark> marksOf(const Settings& /*settings*/) {
    return {};
}

} // namespace warpfield
