#include "ui/lab/lab.h"

namespace warpfield {

void addLab(MainWindow& /*window*/) {}

} // namespace warpfield
