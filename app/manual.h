// The reference of every command, setting and flag, made from the parameter table.
#pragma once

#include <QString>

namespace warpfield {

enum class Markup { Plain, Man, Markdown };

QString manual(Markup markup);

} // namespace warpfield
