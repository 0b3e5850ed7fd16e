// The release, in words.
#pragma once

#include <string>

#include <fmt/core.h>

#include "splinecast/version.hpp"

namespace splinecast {

/// The program's name and release, such as "splinecast 1.2.3".
[[nodiscard]] inline std::string name_and_version() {
    return fmt::format("splinecast {}.{}.{}", SPLINECAST_VERSION_MAJOR, SPLINECAST_VERSION_MINOR,
                       SPLINECAST_VERSION_PATCH);
}

}  // namespace splinecast
