// The release, in words.
#pragma once

#include <string>

namespace splinecast {

/// The program's name and release, such as "splinecast 1.2.3".
[[nodiscard]] std::string name_and_version();

}  // namespace splinecast
