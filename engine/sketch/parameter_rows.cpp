// The settings of what is put on a plate.
#include "engine/parameter_rows.h"

namespace warpfield {

std::vector<Parameter> sketchRows() {
    return {};
}

} // namespace warpfield
