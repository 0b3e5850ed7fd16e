// The options that change a path's shape, in their order: interpolation and closing, scale, then smoothing.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// Positions, handles, widths and pieces, about the origin.
[[nodiscard]] PathDescription scaled(PathDescription description, double factor);

/// As the options close and interpolate it, before they scale or smooth it.
[[nodiscard]] double plain_length(PathDescription description, const PathOptions& options);

/// The description with the options' interpolation, frame and scale.
[[nodiscard]] PathDescription with_options(PathDescription description, const PathOptions& options);

/// `description` has been through `with_options`.
[[nodiscard]] Knots shaped_knots(PathDescription description, const PathOptions& options);

}  // namespace splinecast
