// NVRTC knows CUDA's built-in functions, but has no headers. So one of ours comes before every file, with
// what kernels take from the C and C++ libraries, and the usual headers are there but empty.
#pragma once

#include <QString>

#include <map>
#include <string>

namespace warpfield {

inline constexpr auto preludeName = "prelude.h";

/// The text of each header by its name, the prelude among them.
const std::map<std::string, std::string>& standardHeaders();

/// Why any other header cannot be included, and what to do without it.
QString whyNotIncluded(const QString& header);

} // namespace warpfield
