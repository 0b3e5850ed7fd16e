#include "core/version.hpp"

#include <fmt/core.h>

#include "splinecast/version.hpp"

namespace splinecast {

std::string name_and_version() {
    return fmt::format("splinecast {}.{}.{}", SPLINECAST_VERSION_MAJOR, SPLINECAST_VERSION_MINOR,
                       SPLINECAST_VERSION_PATCH);
}

}  // namespace splinecast
