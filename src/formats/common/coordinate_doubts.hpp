// Coordinates that were read as metres with y up, and are probably something else.
#pragma once

#include "core/geometry.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// Whether the user gave `--path-scale` or `--path-length`.
[[nodiscard]] bool is_rescaled(const ReadPathOptions& options);

/// Whether pairs of numbers are more likely longitudes and latitudes, in that order, than metres: they could be, and
/// they lie in a patch that is tiny, far from zero for its size, and finely stepped.
[[nodiscard]] bool looks_like_degrees(const std::vector<Vec2>& places);

/// For 3D points: gives a `doubt` if their y is like a northing and their z like a height. Not if `--path-up` was
/// given.
void warn_if_survey_is_y_up(const PathDescription& path, const ReadPathOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
