// The compiler's process. A request is a KernelSource, and its answer a Compilation. An empty request only
// asks whether NVRTC is there.
#pragma once

namespace warpfield {

inline constexpr auto compilerRole = "nvrtc";

[[noreturn]] void serveCompiler();

} // namespace warpfield
