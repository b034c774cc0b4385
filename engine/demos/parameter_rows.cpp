// The settings of the three small scenes.
#include "engine/parameter_rows.h"

namespace warpfield {

std::vector<Parameter> demoRows(Kind /*kind*/) {
    return {};
}

} // namespace warpfield
