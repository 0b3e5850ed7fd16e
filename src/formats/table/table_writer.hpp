// A path's points as CSV.
#pragma once

#include <string>
#include <vector>

#include "splinecast/path.hpp"

namespace splinecast {

/// The columns are x, y and z, and then roll, widths, up vectors and corners if any point has them.
[[nodiscard]] std::string path_as_table(const std::vector<PathPoint>& points);

}  // namespace splinecast
