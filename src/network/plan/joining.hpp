// Makes one path of those that meet end to end.
#pragma once

#include "splinecast/path.hpp"

namespace splinecast {

/// Builds the paths, and joins those that meet with no third there. Two ends that miss each other both move halfway. A
/// joined path has the name, the direction and the place in the list of its longest part.
[[nodiscard]] std::vector<Path> joined_paths(std::vector<PathDescription> descriptions, const PathOptions& options,
                                             double snap);

}  // namespace splinecast
