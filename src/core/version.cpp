#include "core/version.hpp"

namespace splinecast {

std::string_view name_and_version() {
    return "splinecast " SPLINECAST_VERSION;
}

}  // namespace splinecast
