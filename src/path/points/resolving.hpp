// From the points that a file gives to knots: merging repeats, closing, and choosing handles.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// `closed`, if given, overrides both the description and a repeated first point.
[[nodiscard]] Knots resolve_knots(PathDescription description, std::optional<bool> closed);

/// The points on a `bezier` path's curve, with its absolute controls as their handles.
[[nodiscard]] std::vector<PathPoint> gather_controls(const PathDescription& description, bool closed);

/// For each point, the index of the knot that it becomes. A last point that closes the path counts as one more.
[[nodiscard]] std::vector<std::size_t> knot_numbers(const PathDescription& description);

/// Whether the path's last point closes it by repeating the first.
[[nodiscard]] bool ends_on_its_start(const PathDescription& description);

}  // namespace splinecast
