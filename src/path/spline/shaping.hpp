// The options that change a path's shape, in their order: interpolation and closing, scale, then smoothing.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// Scales positions, handles, widths and track pieces about the origin.
[[nodiscard]] PathDescription scaled(PathDescription description, double factor);

/// The path's length once the options have closed and interpolated it, but before they scale or smooth it.
[[nodiscard]] double plain_length(PathDescription description, const PathOptions& options);

/// The factor by which the options scale the path.
[[nodiscard]] double scale_factor(const PathDescription& description, const PathOptions& options);

/// The description with the options' interpolation, frame and scale.
[[nodiscard]] PathDescription with_options(PathDescription description, const PathOptions& options);

/// Whether any point gives a width, so that the options' own is not used.
[[nodiscard]] bool has_width(const PathDescription& description);

/// The knots, closed and smoothed as the options ask. `description` must have been through `with_options`.
[[nodiscard]] Knots shaped_knots(PathDescription description, const PathOptions& options);

}  // namespace splinecast
