// How the program's heap treats freed memory.
#pragma once

namespace splinecast {

/// Has malloc keep freed buffers for reuse. By default it gives large ones back to the system, and a writer that
/// allocates a buffer for each block then pays for every page again, which is a tenth of the time of writing OBJ.
void keep_freed_buffers();

}  // namespace splinecast
