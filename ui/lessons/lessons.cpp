#include "ui/lessons/lessons.h"

namespace warpfield {

void addLessons(MainWindow& /*window*/) {}

} // namespace warpfield
