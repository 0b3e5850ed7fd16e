// A path's plan as an SVG drawing.
#pragma once

#include <string>

#include "path/points/knots.hpp"

namespace splinecast {

/// One `path` element with the knots' own handles, in which a user unit is a metre. Throws an Error that names `file`
/// if the path has no length in plan.
[[nodiscard]] std::string path_as_svg(const Knots& knots, const std::string& name, const std::string& file);

}  // namespace splinecast
