// Error's constructors, which put the location in front of the message.
#include "splinecast/diagnostics.hpp"

#include <utility>

namespace splinecast {
namespace {

std::string describe(const Location& location, const std::string& problem) {
    std::string place = location.file;
    if (location.line > 0) {
        place += (place.empty() ? "line " : ", line ") + std::to_string(location.line);
    }
    if (!location.key.empty()) {
        place += (place.empty() ? "" : ", ") + location.key;
    }
    return place.empty() ? problem : place + ": " + problem;
}

}  // namespace

Error::Error(Location location, const std::string& problem)
    : std::runtime_error(describe(location, problem)), location_(std::move(location)) {}

Error::Error(const std::string& problem) : std::runtime_error(problem) {}

}  // namespace splinecast
