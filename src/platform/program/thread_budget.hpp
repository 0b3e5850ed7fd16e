// How many threads the process can afford. oneTBB aborts if it cannot start one.
#pragma once

#include <cstddef>

namespace splinecast {

/// As many as are wanted, or fewer if limits on memory or on processes would not leave room for them. At least 1.
[[nodiscard]] std::size_t affordable_threads(std::size_t wanted);

}  // namespace splinecast
