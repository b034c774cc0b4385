// The roles in which this program runs as its own child.
#pragma once

namespace warpfield {

/// The first thing that every `main` does. It returns unless this process is such a child.
void serveIfChild(int argc, char** argv);

} // namespace warpfield
