// The release, as CMake's project() gives it.
#pragma once

#include <string_view>

namespace splinecast {

/// "splinecast 1.2.3".
[[nodiscard]] std::string_view name_and_version();

}  // namespace splinecast
